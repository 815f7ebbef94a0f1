# Labels and phrases in the main European languages, Japanese and Korean. Every example is invented.
version: 1
flags: ax
define:
  calling: >-
    tél | telefon | teléfono | telefoon | mon numéro | mon numero | mi número | mi numero | meu número | mio numero |
    meine nummer | mijn nummer | rufnummer | handy | mobilnummer | erreich | rufen sie | ruf mich | móvil | movil | celular |
    cellulare | telemóvel | llama | lláma | llám | appel | portable | joign | joindre | chiama | ligue | bel me | zadzwo | тел | звон |
    携帯 | 連絡 | 전화 | 휴대 | 핸드폰 | 연락
  my_name_is: |
    (?:[Jj]e[ ]m['’]appelle|[Mm]on[ ]nom[ ]est|[Mm]e[ ]llamo|[Mm]i[ ]nombre[ ]es|[Ii]ch[ ]hei(?:ß|ss)e|[Mm]ein[ ]Name[ ]ist
      |[Mm]i[ ]chiamo|[Mm]eu[ ]nome[ ]é|[Mm]ijn[ ]naam[ ]is|[Nn]azywam[ ]się|еня[ ]зовут)[ ]
  cyrillic_name: '[Ѐ-ЯҐ][а-џґ]{1,20}+(?:-[Ѐ-ЯҐ][а-џґ]{1,20}+)?'
  i_live_at: '(?:[Jj][''’]habite[ ]au|[Vv]ivo[ ]en(?:[ ]la)?|ohne[ ]in(?:[ ]der)?|ohnhaft[ ]in|[Aa]bito[ ]in|[Mm]oro[ ]na)[ ]'
  address_line: |
    (?=[^"\r;|]{0,80}?\d) (?=[^"\r;|]{0,80}?{{letter}}{3}) (?!\S{0,80}?(?:@|://|\b0x|\d\.\d{1,3}\.\d)|[{$%<])
    [^\s"] (?:(?![,.]?[ ]{{letter}}{2,20}\.?[ ]?[:：=]|(?<=\d\d|{{letter}}{4})(?<!(?i:str|avda))\.[ ]|[ ]?(?:です|입니다|TEL|電話))[^"\r;|。<]){5,120}
    (?<![ .,'])

rules:
  - id: field.phone.foreign
    type: PHONE
    description: Phone number after a label in another language
    labels: [telefon, telefono, teléfono, telefone, telefoon, téléphone, telefonnummer, telefoonnummer, rufnummer,
             handynummer, mobilnummer, festnetz, móvil, celular, cellulare, telemóvel, mobiel, komórka, puhelin, tlf, tfno,
             телефон, телефона, τηλέφωνο, 電話番号, 携帯, 携帯番号, 전화, 전화 번호, 휴대폰, 휴대폰 번호, 핸드폰, 연락처]
    pattern: '{{phone}}'
    score: 0.68
    examples:
      match: [{text: '"telefono": "612345678"', found: "612345678"}, {text: "ТЕЛЕФОН: 8 916 123-45-67", found: 8 916 123-45-67}]
      no_match: ["Telefon: 2024-05-17"]

  - id: phone.foreign
    type: PHONE
    description: Eight to thirteen digits, near a word about calling in another language
    pattern: |
      {{number_start}} (?<![0-9]-) {{no_date}} (?=(?:[ ()./-]{0,3}\d){8})
      (?:8[ ])?\(?\d{2,5}\)? (?:(?:[ ]?[/-][ ]?|[ .])?\d{2,4}){2,5} (?<!\d{14}) (?!-\d) {{phone_end}}
    score: 0.35
    context: "{{calling}}"
    against: ["{{other_numbers}}", commande, facture, pedido, factura, bestellung, bestellnummer, rechnung, ordine, заказ]
    examples:
      match:
        - {text: Llámame al 612 345 678 mañana, found: 612 345 678}
        - {text: Sie erreichen mich unter 0171/2345678, found: 0171/2345678}
        - {text: 전화번호는 02-123-4567입니다, found: 02-123-4567}
      no_match: [Appelez avant le 12.03.2024, "612 345 678"]

  - id: phone.french
    type: PHONE
    description: French number in pairs of digits
    pattern: '{{number_start}} (?<![0-9A-Fa-f]{2}[ .-](?<!\w{3}.)) 0[1-79] (?:(?:[ ]\d\d){4}|(?:\.\d\d){4}) (?![ .][0-9A-F]{2}\b) {{phone_end}}'
    validator: unordered_pairs
    score: 0.6
    against: "{{other_numbers}}"
    examples:
      match: [06 39 98 12 34, 01.99.00.57.16]
      no_match: [{text: 03 11 24 35 41, why: a lottery draw}, {text: "ff 06 39 98 12 34 00", why: bytes}]

  - id: field.birth_date.foreign
    type: BIRTH_DATE
    description: Birth date after a label in another language
    labels: [naissance, nacimiento, nascimento, nascita, geburtsdatum, geburtstag, geboortedatum, data urodzenia,
             födelsedatum, fødselsdato, datum narození, дата рождения, 生年月日, 誕生日, 생년월일, 생일]
    pattern: '{{date}}'
    spoken: '(?:(?:est|es|ist|è|é)[ ](?:(?:le|el|der|am|il)[ ])?|[は은는][ ]?)?(?P<value>{{date}})'
    score: 0.7
    examples:
      match:
        - {text: "Fecha de nacimiento: 12 de marzo de 1984", found: 12 de marzo de 1984}
        - {text: 生年月日は昭和59年3月12日です, found: 昭和59年3月12日}
        - {text: 생년월일 1984년 3월 12일, found: 1984년 3월 12일}
      no_match: ["Geburtsdatum: unbekannt"]

  - id: birth_date.foreign_sentence
    type: BIRTH_DATE
    description: Date that a sentence in another language gives as someone's birth
    trigger: |
      [Nn](?:ée?|é\(e\)|ee?[ ]le|acid[oa]|ac[íi]|ació|at[oa]|ascid[oa]|asci|asceu)[ ] | [Gg]eb(?:oren|\.) | rodz[oi] | ödd | ødt
      | одил[аос] | 生まれ | 일[ ]?생 | 태어
    pattern: |2
        (?<!{{letter}}) (?: [Nn](?:ée?|é\(e\)|ee?(?=[ ]le)|acid[oa]|ac[íi]|ació|at[oa]|ascid[oa]|asci|asceu) | [Gg]eb(?:oren|\.)
                          | [Uu]rodz{{letter}}{3,5}(?:[ ]się)? | [Ff](?:ödd|ødt) | [Рр]одил{{letter}}{2,3} )
        (?:[ ](?:à|a|en|em|in|te)[ ]{{capitalised}}(?:[ ]{{capitalised}})?,?)? :?[ ](?:(?:le|el|il|am|op|em|a|den|dnia)[ ])? (?P<value>{{date}})
      | (?<![0-9]) (?P<value>{{date}}) (?:[ ](?:in[ ]{{capitalised}}[ ])?geboren | に?生まれ | [ ]?생 | 에[ ]태어)
    score: 0.7
    examples:
      match:
        - {text: née à Lyon le 12 mars 1984., found: 12 mars 1984}
        - {text: Ich bin am 12. März 1984 in Kiel geboren, found: 12. März 1984}
        - {text: nato il 12/03/1984, found: 12/03/1984}
      no_match: [année 12 mars 1984]

  - id: field.address.foreign
    type: ADDRESS
    description: Address after a label in another language
    labels: [adresse, anschrift, dirección, direccion, domicilio, indirizzo, endereço, endereco, morada, adres, adress,
             адрес, 住所, 주소]
    pattern: '(?!(?<=住所.{1,4})[^"\r]{0,60}[路街号室])(?P<value>{{address_line}})'
    spoken: '(?:(?:est|es|ist|lautet|è|é)[ ]|[は는][ ]?)(?P<value>{{address_line}})'
    against: [ip, mac, email, e mail, mail, web, server, 이메일, 메일]
    score: 0.7
    examples:
      match:
        - {text: "Adresse : 12 rue des Lilas, 69003 Lyon. Merci", found: "12 rue des Lilas, 69003 Lyon"}
        - {text: "Mi dirección es Calle Olmo 4, 2º B, Madrid", found: "Calle Olmo 4, 2º B, Madrid"}
        - {text: 住所：東京都青葉区桜台1-2-3 電話：なし, found: 東京都青葉区桜台1-2-3}
        - {text: "주소: 서울시 가람구 한빛로 12", found: 서울시 가람구 한빛로 12}
      no_match: ["IP-Adresse: 10.1.2.3 ist gesperrt", "Adresse: siehe oben"]

  - id: address.lived_at
    type: ADDRESS
    description: Address at which somebody says in another language that they live
    trigger: '{{i_live_at}}'
    pattern: '{{i_live_at}} (?=[^.,;\d]{0,40},?[ ]?\d{1,4}\b(?<!(?:19|20)\d\d)(?![ ]?(?:ans|años|anni|anos|Jahr|km))) (?P<value>{{address_line}})'
    score: 0.6
    examples:
      match: [{text: "Vivo en Calle Olmo 15, 3º B, 28013 Madrid. Gracias", found: "Calle Olmo 15, 3º B, 28013 Madrid"}]
      no_match: [Vivo en Madrid desde 2019, Ich wohne in Kiel seit 12 Jahren]

  - id: field.name.foreign
    type: PERSON
    description: Name after a label in another language
    labels: [prénom, prenom, nom de famille, nom complet, apellido, nombre completo, vorname, nachname, familienname, cognome,
             sobrenome, nome completo, voornaam, achternaam, nazwisko, imię, фио, имя, фамилия, отчество, 氏名, お名前, 성명]
    pattern: '{{other_script_words}} | {{japanese_name}} | {{capitalised}} {{word_end}} {{more_capitalised}}{0,3}'
    validator: literal
    score: 0.7
    examples:
      match:
        - {text: "Nachname: Vogler, Ort: Kiel", found: Vogler}
        - {text: "ФИО: Орлов Пётр Ильич", found: Орлов Пётр Ильич}
        - {text: 氏名：青木 さくら, found: 青木 さくら}
      no_match: ["vorname = form.vorname"]

  - id: name.introduced
    type: PERSON
    description: Name with which somebody introduces themselves in another language
    trigger: '{{my_name_is}}'
    pattern: '{{my_name_is}} (?P<value>{{capitalised}} {{word_end}} {{more_capitalised}}{0,3} | {{cased_script_word}}(?:[ ]{{cased_script_word}}){0,2})'
    score: 0.7
    examples:
      match: [{text: "Je m'appelle Odile Marchand, bonjour", found: Odile Marchand}]
      no_match: [me llamo la atención]

  - id: name.patronymic
    type: PERSON
    description: Russian or Ukrainian name, known by the patronymic in it
    trigger: '[оеєії]в(?:ич|н[аыеуо])|ь?ичн?[аы]?[ ,.]|ьич'
    pattern: |
      (?<!{{letter}}) (?:{{cyrillic_name}}[ ]){1,2}
      [Ѐ-ЯҐ][а-џґ]{1,20}? (?:[оеєії]вич(?:а|у|ем|е)?|[оеєії]вн(?:а|ы|е|у|ой)|ьич(?:а|у|ом|е)?|ичн[аы]) (?!{{letter}})
      (?:[ ]{{cyrillic_name}})?
    score: 0.7
    examples:
      match:
        - {text: "звонил Орлов Пётр Ильич, просил перезвонить", found: Орлов Пётр Ильич}
        - {text: "письмо для Ирины Олеговны Веровой готово", found: Ирины Олеговны Веровой}
      no_match: [Цена условна, Красная площадь]

  - id: name.japanese
    type: PERSON
    description: Common Japanese surname, a space and a given name
    trigger: '{{japanese_surname}}[ \u3000]'
    pattern: |
      (?<![\u3041-\u30ff\u3400-\u9fff]) {{japanese_surname}} [ ] (?!电话|手机|[男女]|[様殿]|さ[んま])
      [\u3041-\u30ff\u3400-\u9fff]{1,3}+ (?![\u3041-\u30ff\u3400-\u9fff:：])
    score: 0.6
    examples:
      match: [{text: "sent to 青木 さくら today", found: 青木 さくら}]
      no_match: ["中村 電話：", 鄱阳湖中島 面积很大]
