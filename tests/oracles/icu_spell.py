"""Usage: icu_spell.py LOCALE KIND. Spells the numbers on standard input, as JSON pairs.

The locale's rule sets whose names match KIND take turns. A locale that ICU lacks gives no pairs.
PyICU's makers publish no wheels, so this runs under the system's Python, with its python3-icu.
"""

import itertools
import json
import re
import sys

import icu


def speller_of(locale):
    return icu.RuleBasedNumberFormat(icu.URBNFRuleSetTag.SPELLOUT, icu.Locale(locale))


locale, kind = sys.argv[1:]
speller, values = speller_of(locale), json.load(sys.stdin)
names = map(speller.getRuleSetName, range(speller.getNumberOfRuleSetNames()))
is_known = locale == "en" or speller.getRules() != speller_of("zxx").getRules()
spelled = []
wanted = itertools.cycle(name for name in names if is_known and re.search(kind, name))
for value, name in zip(values, wanted, strict=False):
    speller.setDefaultRuleSet(name)
    spelled.append((value, speller.format(icu.Formattable(float(value)))))
json.dump(spelled, sys.stdout)
