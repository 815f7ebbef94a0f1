"""Personal identity and tax numbers that have no type of their own. python-stdnum checks them."""

from typing import NamedTuple


class NationalNumber(NamedTuple):
    module: str
    """Its module in python-stdnum, or "" where that has none."""
    lengths: tuple[int, ...]
    """The lengths that it may have, in letters and digits."""
    labels: str = ""
    """The labels that can mean nothing else, separated by `|`."""
    initials: str = ""
    """The labels that are also ordinary words, separated by `|`. After one, the number must fit too."""
    unmistakable: str = ""
    """A pattern of the forms whose checks no other kind of number passes. A Luhn digit is not enough."""


_ALL = ".*"

NATIONAL_NUMBERS = (
    NationalNumber("ad.nrt", (8,), "registre tributari", "NRT"),
    NationalNumber("al.nipt", (10,), "nipt|nuis|numri personal"),
    NationalNumber("ar.cuit", (11,), "cuit|cuil", "", _ALL),
    NationalNumber("ar.dni", (7, 8), "dni|d.n.i|documento nacional de identidad"),
    NationalNumber("at.tin", (9,), "abgabenkontonummer"),
    NationalNumber("at.vnr", (10,), "svnr|vsnr|sv nr|sv nummer|versicherungsnummer", "VNR", _ALL),
    NationalNumber("au.tfn", (8, 9), "tfn", "", _ALL),
    NationalNumber("az.voen", (10,), "vöen"),
    NationalNumber("be.eid", (12,), "identiteitskaart|carte d'identité", "EID"),
    NationalNumber(
        "be.ssn", (11,), "niss|insz|rijksregister|registre national|numéro national", "NN|RRN", _ALL
    ),
    NationalNumber("be.bis", (11,), "bis nummer|numéro bis", "BIS"),
    NationalNumber("bg.egn", (10,), "егн|граждански номер", "EGN", _ALL),
    NationalNumber("bg.pnf", (10,), "лнч|личен номер", "PNF|LNCH", _ALL),
    NationalNumber("br.cpf", (11,), "cpf|cadastro de pessoas físicas", "", _ALL),
    NationalNumber("by.unp", (9,), "унп", "UNP"),
    NationalNumber("ca.bc_phn", (10,), "personal health number", "PHN", _ALL),
    NationalNumber("ca.sin", (9,), "social insurance|assurance sociale", "SIN|NAS"),
    NationalNumber("ch.ssn", (13,), "ahv", "AVS", _ALL),
    NationalNumber("cl.rut", (8, 9), "rol único", "RUT|RUN", _ALL),
    NationalNumber("co.nit", (9, 10, 11), "identificación tributaria", "NIT", _ALL),
    NationalNumber("cr.cpf", (9, 10), "cédula"),
    NationalNumber("cr.cr", (11, 12), "dimex"),
    NationalNumber("cu.ni", (11,), "número de identidad|carné de identidad|carnet de identidad", "NI"),
    NationalNumber("cz.dic", (8, 9, 10, 11, 12), "daňové identifikační číslo", "DIČ"),
    NationalNumber("cz.rc", (9, 10), "rodné číslo|r.č", "RČ", r"\d{10}"),
    NationalNumber("de.idnr", (11,), "idnr|steuer id|identifikationsnummer", "", _ALL),
    NationalNumber("de.stnr", (10, 11, 13), "steuernummer|steuer nr|st.-nr|stnr"),
    NationalNumber("dk.cpr", (10,), "cpr nummer|cpr nr", "CPR"),
    NationalNumber("do.cedula", (11,), "cédula de identidad"),
    NationalNumber("do.rnc", (9,), "registro nacional del contribuyente", "RNC"),
    NationalNumber("dz.nif", (15, 20), "identification fiscale"),
    NationalNumber("ec.ci", (10,), "", "CI|C.I", _ALL),
    NationalNumber("ec.ruc", (13,), "registro único de contribuyentes", "RUC", _ALL),
    NationalNumber("ee.ik", (11,), "isikukood", "IK", _ALL),
    NationalNumber("eg.tn", (9,), "tax registration|الرقم الضريبي|الرقم القومي"),
    NationalNumber("es.dni", (9,), "documento de identidad", "", _ALL),
    NationalNumber("es.nie", (9,), "n.i.e|identidad de extranjero|identificación de extranjero", "NIE", _ALL),
    NationalNumber("es.nif", (9,), "nif|n.i.f|identificación fiscal"),
    NationalNumber("fi.hetu", (10, 11), "hetu|henkilötunnus|personbeteckning", "", _ALL),
    NationalNumber("fi.veronumero", (12,), "veronumero"),
    NationalNumber("fo.vn", (6,), "vinnutal"),
    NationalNumber("fr.nif", (13,), "numéro fiscal|immatriculation fiscale", "SPI", _ALL),
    NationalNumber("fr.nir", (15,), "sécurité sociale|de sécu|numéro insee|carte vitale", "NIR", _ALL),
    NationalNumber("gb.upn", (13,), "unique pupil", "UPN", _ALL),
    NationalNumber("gb.utr", (10,), "taxpayer reference", "UTR", _ALL),
    NationalNumber("gh.tin", (11,), "ghana card", "TIN", _ALL),
    NationalNumber("gn.nifp", (9,), "nifp"),
    NationalNumber("gr.amka", (11,), "amka|αμκα|α.μ.κ.α", "", _ALL),
    NationalNumber("gr.vat", (9,), "αφμ|α.φ.μ", "AFM"),
    NationalNumber("gt.nit", (6, 7, 8, 9), "", "NIT"),
    NationalNumber("hr.oib", (11,), "oib|osobni identifikacijski broj", "", _ALL),
    NationalNumber("id.nik", (16,), "nomor induk kependudukan|ktp", "NIK", _ALL),
    NationalNumber("id.npwp", (15, 16), "npwp|nomor pokok wajib pajak"),
    NationalNumber("ie.pps", (8, 9), "ppsn|pps number|pps no|personal public service", "PPS", _ALL),
    NationalNumber("il.idnr", (8, 9), 'zehut|מספר זהות|תעודת זהות|ת.ז|ת"ז|ת״ז'),
    NationalNumber("in_.aadhaar", (12,), "aadhaar|aadhar|आधार", "", _ALL),
    NationalNumber("in_.epic", (10,), "voter id|voter card", "EPIC", _ALL),
    NationalNumber("in_.pan", (10,), "pan card|permanent account number|पैन", "PAN", _ALL),
    NationalNumber("in_.vid", (16,), "", "VID", _ALL),
    NationalNumber("is_.kennitala", (10,), "kennitala|kennitölu", "KT", _ALL),
    NationalNumber("it.codicefiscale", (16,), "codice fiscale|cod. fisc", "CF|C.F", _ALL),
    NationalNumber("jp.in_", (12,), "個人番号|マイナンバー|kojin bango", "", _ALL),
    NationalNumber("ke.pin", (11,), "kra pin", "PIN"),
    NationalNumber(
        "kr.rrn", (13,), "주민 등록 번호|주민 번호|외국인 등록 번호|resident registration", "RRN", _ALL
    ),
    NationalNumber("li.peid", (4, 5, 6, 7), "peid"),
    NationalNumber("lt.asmens", (11,), "asmens kodas", "", _ALL),
    NationalNumber("lv.pvn", (11,), "personas kods", "", _ALL),
    NationalNumber("me.pib", (8,), "poreski identifikacioni broj", "PIB"),
    NationalNumber("mk.edb", (13,), "едб|даночен број", "EDB"),
    NationalNumber("mu.nid", (14,), "national identifier", "NID|NIC", _ALL),
    NationalNumber("mx.curp", (18,), "curp|registro de población", "", _ALL),
    NationalNumber("mx.rfc", (10, 12, 13), "registro federal de contribuyentes", "RFC", _ALL),
    NationalNumber("my.nric", (12,), "nric|mykad|kad pengenalan", "IC"),
    NationalNumber("mz.nuit", (9,), "identificação tributária", "NUIT"),
    NationalNumber("nl.bsn", (8, 9), "bsn|burgerservicenummer|sofinummer", "", _ALL),
    NationalNumber("nl.identiteitskaartnummer", (9,), "identiteitskaartnummer|paspoortnummer"),
    NationalNumber("nl.onderwijsnummer", (9,), "onderwijsnummer"),
    NationalNumber("no.fodselsnummer", (11,), "fødselsnummer|fødselsnr", "FNR", _ALL),
    NationalNumber("nz.ird", (8, 9), "inland revenue", "IRD", _ALL),
    NationalNumber("pe.cui", (8, 9), "", "CUI"),
    NationalNumber("pe.ruc", (11,), "", "RUC"),
    NationalNumber("pk.cnic", (13,), "cnic|شناختی کارڈ"),
    NationalNumber("pl.nip", (10,), "identyfikacji podatkowej", "NIP", _ALL),
    NationalNumber("pl.pesel", (11,), "pesel", "", _ALL),
    NationalNumber("pt.cc", (12,), "cartão de cidadão|cartão do cidadão", "CC", ".*[A-Z].*"),
    NationalNumber("pt.nif", (9,), "identificação fiscal|contribuinte"),
    NationalNumber("py.ruc", (7, 8, 9), "", "RUC"),
    NationalNumber("ro.cnp", (13,), "cnp|cod numeric personal|codul numeric personal", "", _ALL),
    NationalNumber("rs.pib", (9,), "пиб", "PIB"),
    NationalNumber("ru.inn", (10, 12), "инн|номер налогоплательщика", "INN", _ALL),
    NationalNumber("se.personnummer", (10, 12), "personnummer|personnr|samordningsnummer", "", _ALL),
    NationalNumber("si.ddv", (8,), "davčna številka"),
    NationalNumber("si.emso", (13,), "emšo|matična številka občana|jmbg|јмбг|ембг|matični broj", "", _ALL),
    NationalNumber("sv.nit", (14,), "", "NIT"),
    NationalNumber("th.pin", (13,), "ประจำตัวประชาชน|บัตรประชาชน", "PIN", _ALL),
    NationalNumber("th.tin", (13,), "ผู้เสียภาษี", "TIN"),
    NationalNumber("tn.mf", (8, 10, 13), "matricule fiscal", "MF"),
    NationalNumber(
        "tr.tckimlik", (11,), "tckn|tc kimlik|kimlik no|kimlik numarası|kimlik numaram", "TC|T.C", _ALL
    ),
    NationalNumber("tr.vkn", (10,), "vkn|vergi kimlik|vergi no|vergi numarası"),
    NationalNumber("ua.rntrc", (10,), "рнокпп|іпн|ідентифікаційний код|rntrc", "", _ALL),
    NationalNumber("us.atin", (9,), "", "ATIN"),
    NationalNumber("us.ptin", (9,), "ptin"),
    NationalNumber(
        "us.tin", (9,), "taxpayer id|taxpayer identification|tax identification|tax number", "TIN"
    ),
    NationalNumber("uy.rut", (12,), "registro único tributario", "RUT"),
    NationalNumber("ve.rif", (10,), "", "RIF", _ALL),
    NationalNumber("vn.mst", (10, 13), "mã số thuế|cccd|cmnd|căn cước", "MST"),
    NationalNumber("za.idnr", (13,), "identiteitsnommer|id nommer", "", _ALL),
    NationalNumber("za.tin", (10,), "tax reference", "TIN"),
    NationalNumber(
        "", (), "снилс|паспорт|ausweisnummer|personalausweis|reisepass|passeport|pasaporte|passaporte"
    ),
    NationalNumber("", (), "passaporto|carta d'identità|tessera sanitaria|seguridad social|dowód osobisty"),
    NationalNumber("", (), "nin|bvn|sss number|sss no|philhealth|emirates id|iqama|civil id|registro geral"),
    NationalNumber(
        "", (), "rg|ohip|fin number|fin no|green card|social security|clave de elector|bilhete de identidade"
    ),
    NationalNumber("", (9, 10, 12, 13, 18), "", "UAN|INE|ARC"),
    NationalNumber("", (), "adóazonosító|taj szám|旅券番号|免許証番号|여권 번호|운전 면허 번호"),
)
