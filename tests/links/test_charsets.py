"""A package has only some of ICU's tables, so scripts/check-wheel runs this on that too."""

from urllib.parse import quote

# A label of each charset that browsers read, Python's codec for it, and a word in it.
CHARSETS = """
    ibm866:cp866:Да iso-8859-2:iso8859_2:Łódź iso-8859-3:iso8859_3:Ĝi iso-8859-4:iso8859_4:Ģirts
    iso-8859-5:iso8859_5:Да iso-8859-6:iso8859_6:نعم iso-8859-7:iso8859_7:Ναι
    iso-8859-8:iso8859_8:כן iso-8859-9:iso8859_9:ışık iso-8859-10:iso8859_10:Ŋŧ
    iso-8859-13:iso8859_13:Ačiū
    iso-8859-14:iso8859_14:Tŷ iso-8859-15:iso8859_15:Œuf koi8-r:koi8_r:Да koi8-u:koi8_u:Їжа
    macintosh:mac_roman:Été x-mac-cyrillic:mac_cyrillic:Да windows-874:cp874:ไทย tis-620:cp874:ไทย
    windows-1250:cp1250:Łódź windows-1251:cp1251:Да windows-1252:cp1252:Œuf windows-1253:cp1253:Ναι
    windows-1254:cp1254:ışık windows-1255:cp1255:כן windows-1256:cp1256:نعم windows-1257:cp1257:Ačiū
    windows-1258:cp1258:Đơn gbk:gbk:镕配送 gb18030:gb18030:𠀀配送 gb_2312:gb2312:配送
    big5:big5hkscs:嘅運送 big5:cp950:裏運送 euc-jp:euc_jp:配送 iso-2022-jp:iso2022_jp:配送
    shift_jis:cp932:①配送 euc-kr:cp949:똠배송 ks_c_5601-1987:cp949:배송
"""


def test_a_fragment_is_found_in_each_charset(limpet, tmp_path):
    rows = [row.split(":") for row in CHARSETS.split()]
    for label, codec, word in rows:
        page = f'<meta charset={label}><h2 id="{word}">x</h2><a href="#{quote(word)}">x</a>'
        (tmp_path / f"{label} {codec}.html").write_bytes(page.encode(codec))
    result = limpet("links", "--offline", "--method=none", ".")
    assert result.stdout.startswith(f"{len(rows)} links: {len(rows)} ok"), result.stdout
