"""Spells the numbers on standard input by each of a locale's ICU rule sets, as JSON.

PyICU's makers publish no wheels, so this runs under the system's Python, with its python3-icu.
"""

import json
import sys

import icu

locale, values = sys.argv[1], json.load(sys.stdin)
speller = icu.RuleBasedNumberFormat(icu.URBNFRuleSetTag.SPELLOUT, icu.Locale(locale))
spelled = {}
for name in map(speller.getRuleSetName, range(speller.getNumberOfRuleSetNames())):
    speller.setDefaultRuleSet(name)
    spelled[name] = [speller.format(icu.Formattable(float(value))) for value in values]
json.dump(spelled, sys.stdout)
