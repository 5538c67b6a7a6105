//! Model-labelled pairs for each word table. `=` marks texts that one reading fits, `≠` others.

use crate::context;

fn check(lang: &str, pairs: &str) {
    let context = context(&format!(r#"{{"preset": "spoken", "lang": "{lang}"}}"#));
    let wrong: Vec<&str> = (pairs.trim().lines())
        .filter(|line| {
            let (reference, hypothesis) = line.split_once(['=', '≠']).unwrap();
            let errors = context.score(reference, hypothesis).unwrap().errors();
            (errors == 0) != line.contains('=')
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn russian() {
    check(
        "ru",
        "с 347 рублями = с тремястами сорока семью рублями
        7 000 = семью тысячами
        1 500 000 = полтора миллиона
        2,5 млн = два с половиной миллиона
        в 2000-м = в двухтысячном
        21-го мая = двадцать первого мая
        в 90-х = в девяностых
        3,05 = три целых пять сотых
        0,1 = ноль целых одна десятая
        −4 = минус четыре
        15 % = пятнадцати процентов
        5,20 ₽ = пять рублей двадцать копеек
        100 руб. = сто рублей
        $3 млн = три миллиона долларов
        5 км = пять километров
        т. е. № 5 и т.д. = то есть, э, номер пять и так далее
        люблю семью ≠ люблю семь
        мы одни ≠ мы один
        те ≠ то есть
        3,5 ≠ три целых пять сотых
        5% ≠ пять рублей
        4 ≠ минус четыре
        23 ≠ двадцать, три
        23 ≠ двадцатый третий
        5 ≠ два три
        2000 ≠ две тысячных
        5,20 ₽ ≠ пять рублей двадцать центов
        двое ≠ два
        пять книг ≠ пять книги",
    );
}

#[test]
fn polish() {
    check(
        "pl",
        "w 1989 r. = w tysiąc dziewięćset osiemdziesiątym dziewiątym roku
        w 2000 = w dwutysięcznym
        21. maja = dwudziestego pierwszego maja
        z 500 = z pięciuset
        12 tys. = dwanaście tysięcy
        3,14 = trzy przecinek czternaście
        2,5 = dwa i pół
        1,5 mln = półtora miliona
        -7 = minus siedem
        5,20 zł = pięć złotych dwadzieścia groszy
        10 proc. = dziesięć procent
        np. m.in. dr = na przykład, yyy, między innymi doktor
        12 ≠ dwadzieścia
        5 zł ≠ pięć euro
        21 ≠ dwudziesty jeden
        2000 ≠ dwa, tysiąc
        dwoje ≠ dwa",
    );
}

#[test]
fn chinese() {
    check(
        "zh",
        "3点15分 = 三点十五分
        10点05分 = 十点零五分
        10点20 = 十点二十
        100% = 百分之百
        3.15分 = 三点一五分
        3.15分 ≠ 三点十五分
        10.20 ≠ 十点二十
        一万一 ≠ 万一
        一千万不要 ≠ 千万不要",
    );
}

#[test]
fn a_number_may_touch_a_script_without_spaces() {
    check("en", "我有 25 个 = 我有twenty five个\n我有5个 ≠ 我有six个");
    check("en", "ที่ 5 = ที่five");
    check("de", "5 円 = fünf円");
}

#[test]
fn uzbek() {
    check(
        "uz",
        "2024-yil = ikki ming yigirma toʻrtinchi yil
        5-chi = beshinchi
        1 ta = bitta
        5ta = beshta
        5-ta = besh ta
        10 dan 20 gacha = o‘ndan yigirmagacha
        100 = bir yuz
        3,5 = uch butun oʻndan besh
        3,05 = uch butun yuzdan besh
        5% = besh foiz
        5 000 soʻm = besh ming so'm
        5 ≠ beshinchi
        beshta ≠ besh
        beshga ≠ beshdan
        birga ≠ bitta
        bitga ≠ birga
        10 ≠ on",
    );
}

#[test]
fn german() {
    check(
        "de",
        "1984 = neunzehnhundertvierundachtzig
        31 = einunddreißig
        1.000.000 = eine Million
        101 = hundertundeins
        am 3. Mai = am dritten Mai
        2,5 % = zwei Komma fünf Prozent
        1 € = ein Euro
        3,50 € = drei Euro fünfzig
        3,15 € ≠ drei Euro fünfzig
        1,5 Mio. = anderthalb Millionen
        5,20 € = fünf Euro zwanzig Cent
        zwischen 5 und 20 = zwischen fünf und zwanzig
        zwischen 100 und 200 = zwischen hundert und zweihundert
        die 100 ersten = die hundert ersten
        z. B. = äh, zum Beispiel
        52 ≠ fünfundzwanzig
        25 ≠ zwanzig fünf
        ein Hund ≠ einen Hund",
    );
}

#[test]
fn dutch() {
    check(
        "nl",
        "22 = tweeëntwintig
        1250 = twaalfhonderdvijftig
        8ste = achtste
        € 3,50 = drie euro vijftig
        1,5 miljoen = anderhalf miljoen
        21e = eenentwintigste
        € 3,50 = drie euro vijftig cent
        tussen 5 en 20 = tussen vijf en twintig
        bijv. 5% = bijvoorbeeld, eh, vijf procent
        8 ≠ achtste
        4 ≠ vieren
        45 ≠ vierenvijftig",
    );
}

#[test]
fn spanish() {
    check(
        "es",
        "35 = treinta y cinco
        2.500.000.000 = dos mil quinientos millones
        21.º = vigésimo primero
        13.ª = decimotercera
        1,5 millones = un millón y medio
        100 % = cien por ciento
        2.000.000 € = dos millones de euros
        30 segundos = treinta segundos
        entre 100 y 20 = entre cien y veinte
        Sr. Díaz = eh, señor Díaz
        60 ≠ setenta
        3 ≠ tercero
        1.000.000.000 ≠ un billón",
    );
}

#[test]
fn portuguese() {
    check(
        "pt",
        "123 = cento e vinte e três
        16 = dezasseis
        2,5% = dois e meio por cento
        2.000.000.000 = dois bilhões
        2.000.000.000 = dois mil milhões
        21.º = vigésimo primeiro
        2,5% = dois vírgula cinco por cento
        30 segundos = trinta segundos
        entre 2 e 3 = entre dois e três
        1.000.000.000 ≠ um bilião
        2 ≠ dos",
    );
}

#[test]
fn french() {
    check(
        "fr",
        "71 = soixante et onze
        77 = soixante-dix-sept
        99 = quatre-vingt-dix-neuf
        95 = nonante-cinq
        1984 = dix-neuf cent quatre-vingt-quatre
        1er = premier
        3,50 € = trois euros cinquante
        2,5 millions = deux millions et demi
        10h30 = dix heures trente
        21e = vingt et unième
        2,5 % = deux virgule cinq pour cent
        les 20 premiers = les vingt premiers
        entre 20 et 3 = entre vingt et trois
        Mme Roy = euh, madame Roy
        30 ≠ vingt dix
        un livre ≠ une livre
        80 ≠ quatre, vingt
        12 ≠ dix deux
        2 ≠ deuxième
        2e ≠ seconde",
    );
}

#[test]
fn italian() {
    check(
        "it",
        "28 = ventotto
        23 = ventitré
        180 = centottanta
        2.300.000 = due milioni e trecentomila
        3º = terzo
        1,5 milioni = un milione e mezzo
        21º = ventunesimo
        5% = cinque per cento
        20 secondi = venti secondi
        tra 20 e 3 = tra venti e tre
        0,05 € = cinque centesimi
        prima ≠ primo
        60 ≠ settanta
        20 ≠ vent",
    );
}

#[test]
fn the_pairs_in_the_manual_match() {
    let page = include_str!("../../docs/languages.md");
    let (_, rest) = page.split_once("These pairs match:\n\n").unwrap();
    let (table, _) = rest.split_once("\n\n").unwrap();
    for row in table.lines().skip(2) {
        let cells: Vec<&str> = row.split('`').skip(1).step_by(2).collect();
        check(cells[0], &cells[1..].join("="));
    }
}
