# The Safe Harbor method of HIPAA (45 CFR 164.514(b)(2)), as far as a tool can go.
# docs/maskers.md lists what it leaves to you.
version: 1
maskers:
  # A code must not be derived from the value (164.514(c)), which rules out pseudonyms, hashes and
  # tokens. A number given in order of appearance is not, and still keeps one file's keys apart.
  default: numbered
  BIRTH_DATE: {use: date_truncate, to: year, max_age: 90}
  DATE: {use: date_truncate, to: year, max_age: 90}
  AGE: {use: clamp, top: 90}
  IP: {use: ip_truncate, v4: 0, v6: 0}  # 0.0.0.0, which still loads into an inet column
types:
  enable: [ORG, LOCATION, DATE]
rules:
  - id: hipaa.number
    type: RECORD_ID
    description: Any other number that a label announces, such as a device's serial number
    score: 0.5
    trigger: '(?i)(?:id|identifier|number|no|#|serial|s/?n|udi)[ .:#=]+(?:is )?[A-Z0-9-]*\d{3}'
    pattern: |
      (?xa) (?: (?<![A-Za-z]) (?i:id|identifier|number|no\.|serial(?:[ ]no)?|s/?n|udi) | (?<=[A-Za-z][ ]|[A-Za-z]|\()\# )
      (?:[ ]is)? [ :\#=]{0,4} (?<![0-9A-Za-z])
      (?P<value>(?=(?:[A-Z-]{0,8}\d){4}) [A-Z0-9]++(?:-[A-Z0-9]++)*+) (?<=[A-Z0-9-]{5}) (?![a-z]|[.,/]\d)
    against: [lot, batch, model, order, ndc, icd, cpt, loinc, snomed, trial, protocol, catalog]
    examples:
      match: [{text: "Pacemaker serial number PJN400000H, site ID: 48213", found: [PJN400000H, "48213"]}]
      no_match: [lot number 48213, "POD #3"]
  - id: hipaa.age
    type: AGE
    description: An age over 89
    pattern: |
      (?xia) (?<![0-9.]) (?:9\d|1[0-2]\d) (?=[ -]?(?:(?:years?|yrs?)[ -](?:old|of[ ]age)|y[/.]?o\b|周?岁))
      | (?<=(?:\bage|\baged|\bage[ ]of|年龄)[ :：=]{1,3}) (?:9\d|1[0-2]\d) (?![0-9])
    examples:
      match: [{text: a 94-year-old man, found: "94"}, {text: "Age: 101", found: "101"}, {text: 患者92岁, found: "92"}]
      no_match: [a 89-year-old man, page 94]
  - id: hipaa.url
    type: URL
    description: A web address
    pattern: '(?ia)(?:https?://|\bwww\.)[!#-&(-;=?-\[\]-~]*[0-9A-Za-z/=_#-]'
    examples:
      match: [{text: "see https://example.org/chart?id=7.", found: "https://example.org/chart?id=7"}]
      no_match: [the https protocol]
  - id: hipaa.zip
    type: POSTCODE
    description: A ZIP code after a state or a label
    trigger: '[A-Za-z][ .,:=]{1,3}\d{5}'
    pattern: |
      (?xa) (?<= (?: ,[ ][A-Z]{2} | \b(?i:zip|zip[ ]code|zipcode)[ :=]{0,2}
        | [A-Za-z],?[ ](?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ALN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|P[AR]|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY])
        | [A-Z][a-z]{2,20}[ ]ID
        | \b(?i:alabama|alaska|arizona|arkansas|california|colorado|connecticut|delaware|florida|georgia|hawaii|idaho|illinois
             |indiana|iowa|kansas|kentucky|louisiana|maine|maryland|massachusetts|michigan|minnesota|mississippi|missouri
             |montana|nebraska|nevada|hampshire|jersey|mexico|york|carolina|dakota|ohio|oklahoma|oregon|pennsylvania|island
             |tennessee|texas|utah|vermont|virginia|washington|wisconsin|wyoming) ) [.,]?[ :=]{1,2} )
      \d{5}(?:-\d{4})? (?![0-9]|[ ]?(?i:units?|mg|ml|cc|iu)\b)
    examples:
      match: [{text: "Springfield, IL 62704", found: "62704"}, {text: "ZIP: 02134", found: "02134"},
              {text: "Salem OR 97301 or Dayton, Ohio 45402", found: ["97301", "45402"]}]
      no_match: [62704 cells]
columns:
  age: {type: AGE, optional: true}
  "*_age": {type: AGE, optional: true}
  "* age": {type: AGE, optional: true}
  patientage: {type: AGE, optional: true}
  "age?years": {type: AGE, optional: true}
  "age?at?*": {type: AGE, optional: true}
  年龄: {type: AGE, optional: true}
  # The first pattern that matches applies, which spares ethnicity and capacity.
  "*icity": {use: search, optional: true}
  "*acity": {use: search, optional: true}
  "*ocity": {use: search, optional: true}
  "*city": {type: LOCATION, optional: true}
  "*town": {type: LOCATION, optional: true}
  "*county": {type: LOCATION, optional: true}
  "*zip": {type: POSTCODE, optional: true}
