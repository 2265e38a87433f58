"""Lists laid out as school systems export them, in many languages, with invented people."""

import json
from pathlib import Path

import pytest

from kit import rosters
from kit.rosters import names
from ninetynine.rosters.columns import Use
from ninetynine.rosters.headers import header_strength
from ninetynine.rosters.reading import Choices, read_roster
from ninetynine.rosters.vocabulary import languages, word_key

FILES = Path(__file__).parent / "files" / "misread"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))
NOT_UNICODE = {"code-page-garbled.csv": "cp1254", "japanese-windows-letters.csv": "cp932"}
TWO = ["Mia Ng", "Bo Li"]


@pytest.mark.parametrize("file", EXPECTED)
def test_a_sample_that_was_once_misread_gives_its_names(file):
    assert names((FILES / file).read_bytes(), encoding=NOT_UNICODE.get(file)) == EXPECTED[file]


@pytest.mark.parametrize(
    "text",
    [
        "First name,Last name,Preferred first name\nAmelia,Ng,Mia\nBo,Li,",
        "First name,Last name,Preferred last name\nMia,Ray,Ng\nBo,Li,",
        "First name,Last name,Preferred name\nAmelia,Ng,Mia\nBo,Li,N/A",
        "First name,Last name,Known as\nAmelia,Ng,Mia Ng\nBo,Li,-",
        "Legal Surname,Legal Forename,Surname,Forename\nRay,Amelia,Ng,Mia\nLi,Bo,,",
        "Name,Preferred name\nAmelia Ray,Mia Ng\nBo Li,",
        "Name,Name (preferred)\nAmelia Ray,Mia Ng\nBo Li,",
        'Legal name,Nickname\n"Ng, Amelia",Mia\n"Li, Bo",',
        "Name,Preferred first name\nAmelia Mia Ng,Mia\nBo Li,",
        "Name,Preferred surname\nMia Ray,Ng\nBo Li,",
        "Preferred name\nMia Ng\nBo Li",
        "Preferred name,Surname\nMia,Ng\nBo,Li",
        "Nom;Nom d'usage;Prénom;Prénom d'usage\nRAY;NG;Amélia;Mia\nLI;;Bo;",
        "Nom de famille;Nom d’usage de l’élève;Prénom\nRAY;NG;Mia\nLI;;Bo",
        "Nom d'usage;Prénom\nNG;Mia\nLI;Bo",
        "Name;Vorname;Rufname\nNg;Amelia Sophie;Mia\nLi;Bo;",
        "Nome;Nome social\nAmélia Ray;Mia Ng\nBo Li;",
        "Voornamen;Roepnaam;Achternaam\nAmelia Maria;Mia;Ng\nBo;;Li",
    ],
)
def test_a_preferred_name_wins_in_the_rows_that_have_one(text):
    assert names(text) == TWO


@pytest.mark.parametrize(
    "header", ["name,longName,foreName", "Name,Langname,Vorname", "name,surname,firstname"]
)
def test_a_name_beside_given_and_family_names_is_passed_over(header):
    assert names(f"{header}\nNgMia,Ng,Mia\nLiBo,Li,Bo") == TWO


@pytest.mark.parametrize(
    "header",
    [
        *("Sobrenome;Nome", "Cognome;Nome", "Achternaam;Voornaam", "Nazwisko;Imię", "Soyadı;Adı"),
        *("SOYADI;ADI", "Soyad;Ad", "Фамилия;Имя", "Прізвище;Ім’я", "اسم العائلة;الاسم الأول"),
        *("姓;名", "Vezetéknév;Keresztnév", "Nazwisko ucznia;Imię ucznia"),
    ],
)
def test_given_and_family_names_are_known_in_each_language(header):
    assert names(f"{header}\nNg;Mia\nLi;Bo") == TWO


@pytest.mark.parametrize(
    "header",
    [
        *("Nome", "Nome do aluno", "Alunno", "Nome e cognome", "Naam", "Naam leerling", "Uczeń"),
        *("Imię i nazwisko", "Adı", "Adı Soyadı", "AD SOYAD", "İsim", "Öğrencinin Adı Soyadı"),
        *("Имя", "Ученик", "Ім'я", "Учень", "الاسم", "اسم الطالب", "姓名", "学生姓名", "氏名"),
        *("名前", "児童氏名", "Név", "Tanuló neve", "Nombre y apellidos", "Vor- und Nachname"),
    ],
)
def test_a_lone_header_is_not_a_pupil(header):
    assert names(f"{header}\nMia Ng\nBo Li") == TWO


@pytest.mark.parametrize(
    "name",
    [
        "Adi",
        "Ad",
        "ADI",
        "Nev",
        "Neve",
        "Given",
        "Nia",
        "Klas",
        "Aluna",
        "Ada",
        "Naomi",
        "Ana Nome",
    ],
)
def test_a_pupil_is_not_taken_for_a_header(name):
    for listed in ([name, "Bo", "Mia"], ["Bo", name, "Mia"], [name, "Ine", "Adi"]):
        assert names("\n".join(listed)) == names(", ".join(listed)) == listed
    assert names(f"{name},2B,7\nBo,2B,8") == [name, "Bo"]


def test_no_name_above_a_word_for_pupil_is_lost_in_silence():
    assert names("Mia\nBo\nKind\nCy") == ["Mia", "Bo", "Kind", "Cy"]
    assert names("Name\nKind\nCy") == ["Kind", "Cy"]
    assert "“Mia”" in rosters.read("Mia\nKind\nCy").notes[0]


def test_a_preferred_given_name_does_not_make_family_names_of_first_names():
    assert names("Name,Preferred first name\nAmelia,Mia\nBo,") == ["Mia", "Bo"]


@pytest.mark.parametrize("header", ["Ad", "ADI"])
def test_a_word_that_is_also_a_name_heads_a_turkish_list(header):
    assert names(f"{header}\nAyşe\nAli") == ["Ayşe", "Ali"]


def test_every_language_has_words_for_names_and_no_header_word_has_two_meanings():
    for language in languages():
        kinds = list(language)
        headers = kinds[1 : kinds.index("also_names")]
        keys = [key for kind in headers for key in set(map(word_key, language[kind]))]
        assert [key for key in keys if keys.count(key) > 1] == []
        assert header_strength([language["family"][0], language["class"][0]]) == 2


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Cognome e nome\nDe Luca Marco\nRossi Anna Maria", ["Marco De Luca", "Anna Maria Rossi"]),
        ("Nazwisko i imię\nWróbel Anna Maria", ["Anna Maria Wróbel"]),
        ("Apellidos y nombre\nRuiz Gil Ana María\nLi Bo", ["Ana María Ruiz Gil", "Bo Li"]),
        ('"Name (Last, First)"\nNg Mia\nLi Bo', TWO),
        ("Фамилия, имя\nБелова Анна", ["Анна Белова"]),
        ("Имя\nБелова Анна Сергеевна", ["Анна Белова"]),
        ("Фамилия;Имя\nБелова;Анна Сергеевна", ["Анна Белова"]),
        ("Soyadı Adı\nKaya Ali Can", ["Ali Can Kaya"]),
        ("Ф.И.О. ученика\nБелова Анна Сергеевна\nКим Олег", ["Анна Белова", "Олег Ким"]),
        ("ФИО\nМамедов Али Гасан оглы\nМаркевич Ян Ильич", ["Али Мамедов", "Ян Маркевич"]),
        ("ПІБ\nШЕВЧУК ОЛЕНА ІВАНІВНА\nБойко Тарас Ілліч", ["Олена Шевчук", "Тарас Бойко"]),
        ("Прізвище, ім'я, по батькові;Клас\nШевчук Олена Іванівна;2А", ["Олена Шевчук"]),
        ("Белова Анна Сергеевна\nГромов Илья Петрович", ["Анна Белова", "Илья Громов"]),
        ("Анна Сергеевна Белова\nЯн Петрович Маркевич", ["Анна Белова", "Ян Маркевич"]),
        ("Анна Маркевич\nЯн Петрович", ["Анна Маркевич", "Ян Петрович"]),
        ("Фамилия;Имя;Отчество\nБелова;Анна;Сергеевна", ["Анна Белова"]),
        ("Achternaam;Tussenvoegsel;Roepnaam\nHORST;VAN DER;FLEUR", ["Fleur van der Horst"]),
        ("Naam;Voorvoegsel;Roepnaam\nWolde;de;Sanne\nLi;;Bo", ["Sanne de Wolde", "Bo Li"]),
    ],
)
def test_the_given_name_comes_first_and_the_family_name_is_whole(text, read):
    assert names(text) == read


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("姓,名\n王,小明\n李,芳\n欧阳,娜", ["王小明", "李芳", "欧阳娜"]),
        (
            "姓,名,姓（カナ）,名（カナ）\n髙橋,陽菜,タカハシ,ヒナ\n林,蓮,ハヤシ,レン",
            ["髙橋 陽菜", "林 蓮"],
        ),
        ("First name,Last name\n陽菜,髙橋\nBo,Li", ["髙橋 陽菜", "Bo Li"]),
        ("Last name First name\n髙橋 陽菜\nLi Bo", ["髙橋 陽菜", "Bo Li"]),
        ('Name\n"髙橋, 陽菜"', ["髙橋 陽菜"]),
        ("2年1組 名簿\n番号,氏名,ふりがな\n1,髙橋　陽菜,たかはし ひな", ["髙橋 陽菜"]),
        ("姓,名\n林,蓮\n森,さくら", ["林 蓮", "森 さくら"]),
        ("姓名,姓\n王小明,王", ["王小明"]),
    ],
)
def test_chinese_and_japanese_names_keep_their_order(text, read):
    assert names(text) == read


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("İPEK YILDIZ\nALİ IŞIK\nANIL KAYA", ["İpek Yıldız", "Ali Işık", "Anıl Kaya"]),
        ("ADI;SOYADI\nANIL;ŞAHİN\nILGAZ;DOĞAN", ["Anıl Şahin", "Ilgaz Doğan"]),
        ("ipek yıldız\nılgaz şahin", ["İpek Yıldız", "Ilgaz Şahin"]),
        ("ALİ YILDIZ\nMIA SMITH", ["Ali Yıldız", "Mia Smith"]),
        ("ALİ KAYA\nBO LI\nIDA KIM\nTIM ROSS", ["Ali Kaya", "Bo Li", "Ida Kim", "Tim Ross"]),
    ],
)
def test_turkish_keeps_its_two_letters_i(text, read):
    assert names(text) == read


@pytest.mark.parametrize(
    "text",
    [
        "LastFirst,Enroll_Status\nNg Mia,0\nRay Al,3\nLi Bo,-1",
        "Name,Enroll_Status,ExitDate\nMia Ng,0,6/30/2027\nAl Ray,2,1/9/2026\nBo Li,0,",
        "Name,Date of leaving\nMia Ng,\nAl Ray,01/09/2026\nBo Li,",
        "Name,Active\nMia Ng,yes\nAl Ray,no\nBo Li,yes",
        "Nome;Situação\nMia Ng;Ativo\nAl Ray;Transferido\nBo Li;Ativo",
    ],
)
def test_a_leaver_is_left_out_and_named(text):
    assert names(text) == TWO
    assert "Ray" in rosters.read(text).notes[0]


@pytest.mark.parametrize(
    ("leaving", "stays"),
    [
        *((it, True) for it in ("23/07/2027", "7/23/27", "2026-10-16", "03/11/2026", "4 Dec 2026")),
        *((it, False) for it in ("2026-10-15", "01.09.2026", "9/30/2026", "4 Dec 2025")),
    ],
)
def test_a_pupil_whose_leaving_date_may_be_still_to_come_stays(leaving, stays):
    listed = names(f"Name;Date of leaving\nMia Ng;\nAl Ray;{leaving}", today=(2026, 10, 15))
    assert listed == ["Mia Ng", *["Al Ray"] * stays]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Status\nMia Ng,1\nBo Li,2",
        "Name,Exit date\nMia Ng,6/30/2027\nBo Li,6/30/2027",
        "Name,Role\nMia Ng,Attendee\nBo Li,Teacher",
    ],
)
def test_nobody_is_left_out_for_a_column_that_proves_nothing(text):
    assert names(text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "Full Name,User Action\nMia Ng,Joined\nBo Li (Guest),Joined\nBo Li (Guest),Left",
        "Vollständiger Name;Benutzeraktion\nMia Ng;Beigetreten\nBo Li;Beigetreten\nBo Li;Verlassen",
        "Name (Original Name),Duration (Minutes)\nMia Ng,9\nBo Li (iPad),3\nbo li,4",
        "Name,Date,Present\nMia Ng,1/9,Y\nBo Li,1/9,Y\nBo Li,2/9,N",
    ],
)
def test_an_attendance_list_has_each_person_once_and_says_so(text):
    assert names(text) == TWO
    assert "taken for one person: bo li" in rosters.read(text).notes[0].lower()


def test_a_pupil_in_several_sections_belongs_to_each():
    text = 'Student,Section\nMia Ng,2A and 2B\nAl Ray,2A\nBo Li,"2A, 2B, and 2C"'
    assert rosters.read(text).classes == {"2A": 3, "2B": 2, "2C": 1}
    assert names(text, only_class="2B") == TWO
    assert names(text, only_class="2A and 2B") == ["Mia Ng"]


def test_one_class_may_have_and_in_its_name():
    text = "Student,Section\nMia Ng,Art and Design\nBo Li,Year 1 and 2"
    assert list(rosters.read(text).classes) == ["Art and Design", "Year 1 and 2"]


def test_the_label_of_a_class_names_it_and_not_its_level():
    text = (
        "Nom élève;Prénom élève;Niveau;Libellé classe;Identifiant classe\n"
        "NG;Mia;CP;CP-CE1 A;71\nRAY;Al;CE1;CE1 B;72\nLI;Bo;CE1;CP-CE1 A;71"
    )
    assert names(text, only_class="CP-CE1 A") == TWO


def test_a_list_of_users_with_no_roles_comes_with_a_warning():
    text = "sourcedId,givenName,familyName,preferredGivenName\nu1,Amelia,Ng,Mia\nu2,Bo,Li,"
    assert names(text) == TWO
    assert "staff and parents may be among the names" in rosters.read(text).notes[0]
    assert rosters.read("sourcedId,givenName,familyName,role\nu1,Bo,Li,student").notes == []


def test_a_particle_and_a_preferred_name_can_be_chosen_by_hand():
    uses = [Use.FAMILY, Use.PARTICLE, Use.GIVEN, Use.PREFERRED_GIVEN]
    columns = [(str(number), use) for number, use in enumerate(uses, 1)]
    assert names("Wolde,de,Susanna,Sanne\nLi,,Bo,", columns=columns) == ["Sanne de Wolde", "Bo Li"]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (
            "Name/Daniel Rabinovich Cohen/José Luis Petrovich",
            "Daniel Rabinovich Cohen/José Luis Petrovich",
        ),
        (
            'Student Name,Preferred Name/"Brown, Mary Josephine",Mary Jo/"Kim, Ji Woo",Jenny',
            "Mary Jo Brown/Jenny Kim",
        ),
        (
            "First,Last,Preferred Name/William,Ray,Will Ray/Mary,Ng,Mary Jo/Ann,Li,Ann Mia",
            "Will Ray/Mary Jo Ng/Ann Mia Li",
        ),
        ("Name;Rufname/Müller;Anna/Schmidt;Ben/Koch;", "Anna Müller/Ben Schmidt/Koch"),
        ("Nominativo;Classe/Mario Rossi;2A/Anna Bianchi;2A", "Mario Rossi/Anna Bianchi"),
        ("Cognome e Nome/DEGLI ESPOSTI SARA/ROSSI MARIO", "Sara Degli Esposti/Mario Rossi"),
        ("Nome Completo;Apelido/João Silva;Jota/Ana Lima;Aninha", "João Silva/Ana Lima"),
        ("Nom de famille;Prénom 1;Prénom 2/Martin;Léa;Anne", "Léa Martin"),
        (
            "Adı Soyadı/ALİ YILMAZ/SILA ARSLAN/CAN AYDIN/EMRE KAYA",
            "Ali Yılmaz/Sıla Arslan/Can Aydın/Emre Kaya",
        ),
        ("First Name,Last Name,Nickname/Andrew,Lee,AJ/Mia,Ng,", "AJ Lee/Mia Ng"),
    ],
)
def test_no_part_of_a_name_is_lost_or_moved_on_a_guess(text, read):
    assert names(text.replace("/", "\n")) == read.split("/")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Name,Date,Attendance/Mia Ng,1.9.26,P/Bo Li,1.9.26,A/Mia Ng,2.9.26,P", TWO),
        ("Name,Date,Status/Mia Ng,1.9.26,Late/Bo Li,1.9.26,Late/Mia Ng,2.9.26,Late", TWO),
        ("Name,Email,Join Time/Mia Ng,,9:00/Bo Li,,9:00/Mia Ng,m@example.org,9:12", TWO),
        ("Name,Date of birth,Present/Bo Li,1.1.2018,x/Bo Li,3.4.2018,x", ["Bo Li"] * 2),
        ("Timestamp,Name/9:00,Sam (B)/9:01,Sam (K)", ["Sam (B)", "Sam (K)"]),
    ],
)
def test_rows_of_attendance_are_one_child_unless_something_tells_them_apart(text, read):
    assert names(text.replace("/", "\n")) == read


def test_where_each_year_has_a_class_1_the_year_is_part_of_its_name():
    text = "年级,班级,姓名\n一年级,1班,王小明\n二年级,1班,李华"
    assert names(text, only_class="二年级 1班") == ["李华"]


@pytest.mark.parametrize("first", ["Values,", "Sukarno"])
def test_a_lone_word_above_family_and_given_names_is_kept_and_asked_about(first):
    word = first.rstrip(",")
    reading = read_roster(f"{first}\nNg, Mia\nLi, Bo", Choices(), None)
    assert [person.name for person in reading.people] == [word, *TWO]
    assert reading.notes == [f"“{word}” is unlike the other rows. Is it a title?"]
    assert read_roster("Mia\nLi, Bo\nCy", Choices(), None).notes == []
