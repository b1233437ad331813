import pytest

from corpus_text.english import is_english, is_foreign


@pytest.mark.parametrize(
    "line",
    [
        "Pague la renta hoy.",
        "USTED DEBE PAGAR EL ALQUILER ANTES DEL PRIMER DÍA DEL MES.",
        "Sie müssen die Miete bis zum dritten Werktag zahlen.",
        "Quý vị phải trả tiền thuê nhà.",
        "您必须在每月第一天之前支付房租。",
        "Вы должны платить за квартиру.",
    ],
)
def test_a_line_in_another_language_is_foreign(line):
    assert is_foreign(line)
    assert not is_english([line])


@pytest.mark.parametrize(
    "line",
    [
        "",
        "Pregnant",
        "Juan de la Cruz, 12 Calle de la Paz, San Juan",
        "Ask for 王小明 at reception.",
        "Take 5 mg po bid prn",
        "hypromellose, povidone, croscarmellose sodium, crospovidone, talc, mannitol, sucralose",
        "https://example.org/es/como-pagar?que=la&de=los",
        "asdf jkl qwer zxcv",
    ],
)
def test_names_jargon_addresses_and_mashed_keys_are_not(line):
    assert not is_foreign(line)
    assert is_english([line])


def test_a_text_in_a_language_that_has_no_list_is_not_english():
    assert not is_english(["Lazima ulipe kodi ya nyumba kabla ya siku ya kwanza ya kila mwezi."])
