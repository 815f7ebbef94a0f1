# Files that are read as text, in which a field is known only by its place: X12 (health claims and enrolments),
# NACHA (bank transfers) and GEDCOM (family trees). Every example is invented.
version: 1
flags: ax
define:
  segment: '(?:^|~)[ ]?'
  element: '[^*~\r\n]{0,80}+'
  filled: '(?!<)[^*~\r\n]{1,80}+'
  # The 1 says that the party is a person, and not a firm.
  person: 'NM1\*\w{2,3}\*1\*'
  # A NACHA entry starts with its kind, a transaction code and a routing number, and ends with a trace number.
  entry: '^6[2-5]\d{10}(?=.{66}[01]\d{15}\r?$)'

rules:
  - id: position.name
    type: PERSON
    description: A person's name in X12, NACHA or GEDCOM
    trigger: 'NM1\*|PER\*|^6[2-5]\d{10}|^[12][ ][A-Z_]{4,6}[ ]'
    pattern: |2
        {{segment}} (?: {{person}}(?P<value>{{filled}})?(?:\*(?P<value>{{filled}})?){0,2} | PER\*[A-Z0-9]{2}\*(?P<value>{{filled}}) )
      | {{entry}} .{42} (?P<value>[^\s<].{0,21}?) [ ]{0,21} (?=.{18}\r?$)
      | ^1[ ]NAME[ ] (?:(?P<value>[^/<\r\n]{1,80}?)[ ]?)? /(?P<value>[^/<\r\n]{0,80})/
      | ^2[ ](?:GIVN|SURN|NICK|_MARNM)[ ](?P<value>[^<\r\n]{1,80})
    score: 0.75
    examples:
      match:
        - {text: "HL*2*1~NM1*IL*1*QUYLL*TOVE*R***MI*Z4410~", found: [QUYLL, TOVE, R]}
        - {text: "PER*IC*TOVE QUYLL*TE*4155208193~", found: TOVE QUYLL}
        - text: "62212109999844829107         0000010000               Tove Quyll              0121099990000001"
          found: Tove Quyll
        - {text: 1 NAME Tove Ann /Quyll/, found: [Tove Ann, Quyll]}
      no_match: ["NM1*85*2*FERNWAY CLINIC*****XX*1234567893~", 1 NAME Family tree]

  - id: position.number
    type: RECORD_ID
    description: The number of a member, a patient or a claim in X12, or of a payee in NACHA
    trigger: 'NM1\*|REF\*|CL[MP]\*|^6[2-5]\d{10}'
    pattern: |2
        {{segment}} (?: {{person}}(?:{{element}}\*){6} | REF\*(?:SY|EA|EJ|1W|23|F6|0F|1K|F8|HJ|NQ|Q4|Y4|0B)\* | CL[MP]\* ) (?P<value>{{filled}})
      | {{entry}} .{27} [ ]{0,14} (?P<value>[^\s<].{0,14}?) [ ]{0,14} (?=.{40}\r?$)
    score: 0.7
    examples:
      match:
        - {text: "NM1*IL*1*QUYLL*TOVE*R***MI*Z4410~", found: Z4410}
        - {text: "REF*EA*4482910~CLM*A37Z*500~", found: ["4482910", A37Z]}
        - text: "62212109999844829107         0000010000E-7741         Tove Quyll              0121099990000001"
          found: E-7741
      no_match: ["REF*EI*123456789~", "NM1*PR*2*FERNWAY HEALTH*****PI*54321~"]

  - id: position.account
    type: BANK_CARD
    description: The account in a NACHA entry
    trigger: '^6[2-5]\d{10}'
    pattern: '{{entry}} [ ]{0,16} (?P<value>[^\s<].{0,16}?) [ ]{0,16} (?=\d{10}.{55}\r?$)'
    score: 0.7
    examples:
      match:
        - text: "62212109999844829107         0000010000               Tove Quyll              0121099990000001"
          found: "44829107"
      no_match: ["622121099999"]

  - id: position.address
    type: ADDRESS
    description: A street or a postcode in X12
    trigger: 'N[34]\*'
    pattern: |
      {{segment}} (?: N3\*(?P<value>{{filled}})(?:\*(?P<value>{{filled}}))? | N4\*{{element}}\*[A-Z]{2}\*(?P<value>{{filled}}) ) (?=[*~])
    score: 0.7
    examples:
      match: [{text: "N3*3 WEIR CLOSE*APT 9~N4*FERNBY*MD*20737~", found: [3 WEIR CLOSE, APT 9, "20737"]}]
      no_match: ["N3*2 = 6"]

  - id: position.phone
    type: PHONE
    description: A contact's number in X12
    trigger: 'PER\*'
    pattern: |
      {{segment}} PER\*[A-Z0-9]{2}\*{{element}} (?: \*(?:TE|FX|[ACHW]P)\*(?P<value>{{filled}}) | \*[A-Z]{2}\*{{element}} ){1,3}
    score: 0.7
    examples:
      match: [{text: "PER*IP**HP*4155208193*EX*12*CP*4155208194~", found: ["4155208193", "4155208194"]}]
      no_match: ["PER*IC**UR*fernway.org~"]

  - id: position.birth_date
    type: BIRTH_DATE
    description: A birth date in X12 or GEDCOM
    multiline: true
    trigger: 'DMG\*D8|^1[ ]BIRT'
    pattern: |2
        {{segment}} DMG\*D8\*(?P<value>\d{8})
      | ^1[ ]BIRT[ ]?Y?\r?\n (?:[2-4][ ](?!DATE)[^\n]{1,100}\n){0,3} 2[ ]DATE[ ](?P<value>\d\d?[ ][A-Za-z]{3}[ ]\d{4})
    score: 0.75
    examples:
      match: [{text: "DMG*D8*19611124*F~", found: "19611124"}, {text: "1 BIRT\n2 DATE 4 JUL 1974", found: 4 JUL 1974}]
      no_match: ["DTP*435*D8*20150330~", "1 MARR\n2 DATE 4 JUL 1974"]
