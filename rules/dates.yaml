# Dates that are finer than a year. They are looked for only if a policy enables DATE, as `hipaa` does.
version: 1
flags: ax
define:
  day: '[12]\d|3[01]|0?[1-9]'
  month_number: '1[0-2]|0?[1-9]'
  year: '(?:19|20)\d\d'
  ordinal: '(?i:st|nd|rd|th)'
  time: '[T ] \d\d?:\d\d (?::\d\d (?:\.\d{1,9})?)? (?:[ ]?[AP]M)? (?:Z|[+-]\d\d(?::?\d\d)?)?'
  leads_to_date: '\b(?i:on|since|until|till?|dated?|admitted|adm|discharged|seen|born|died|visit|appt|f/u|dos|(?:mon|tues?|wed|thur?s?|fri|sat|sun)[a-z]{0,6})[ :]{1,2}'
  # What clinical notes give as a fraction or a pair of numbers.
  reading: |
    (?i:ps|psv|ips|cpap|bi-?pap|peep|simv|imv|a/?c|vent|settings?|pain|cp|scale|score|rates?|rated|rating|strength|power
       |grade|apgars?|pupils|perrla?|d5w?|ratio|page|step|crackles|rales|up|co/ci)
  unit: |
    (?i:ns|nss|normal|saline|strength|str|pain|cp|up|way|of|tabs?|tablets?|amps?|doses?|cups?|tsp|inch(?:es)?|hours?|hrs?
       |mg|mcg|ml|cc|cm|mm|units?|liters?|peep|ps|psv|murmur|sem|systolic|bottles?|sets?|stars?|times|days|weeks|months)\b|%

rules:
  - id: date
    type: DATE
    description: A date in numbers, with its year
    pattern: |
      (?<![0-9]) (?<![0-9][./]|[0-9][A-Za-z]{1,6}|(?<![/.]\d{1,4})[0-9]-)
      (?: (?: {{year}}[-/.]{{month_number}}[-/.]{{day}} | {{day}}[-/.]{{day}}[-/.]{{year}}
            | {{day}}/{{day}}/\d\d | {{day}}-{{day}}-\d\d | (?<!(?i:v|version|release|section)[ ]?){{day}}\.{{day}}\.[0-2]\d
            | {{start}}(?:0[1-9]|1[0-2])[0-3]\d{{year}}
            | {{start}}{{year}}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])
          ) {{time}}?
        | {{start}} (?: {{year}}-(?:0[1-9]|1[0-2]) | {{month_number}}/{{year}} )
      ) (?![0-9]|[./][0-9]|-[0-9](?!\d?[/.]))
    score: 0.6
    examples:
      match: [2024-03-15, 3/15/24, 04-22-24, 15.03.2024, "2024-03-15T08:30:00Z", "20240315", 2024-03, 03/2024,
              {text: 3/15/24-3/19/24, found: [3/15/24, 3/19/24]}]
      no_match: [in 2024, version 1.2.3, BP 120/80, 7.38/41/98/24]

  - id: date.short
    type: DATE
    description: A month with its day or a short year, as clinical notes write them
    pattern: |
      (?<![0-9]) (?<![0-9][./]|[0-9][xX]|(?<!/\d\d?)[0-9]-|[\#$+]) (?<!\b{{reading}}(?:[ ](?i:of|to|at|is|was))?[ :=]{0,2})
      (?: (?: (?<={{leads_to_date}}) | (?!1/[234]\b|[23]/[34]\b|2/2\b|5/5\b) )
          (?: {{month_number}}/(?:{{day}}|[6-9]\d|00) (?:-{{day}}(?![\d/]))? | (?<={{leads_to_date}})(?:[12]\d|3[01])/{{month_number}} )
        | (?<={{leads_to_date}}) {{month_number}}-{{day}} (?![ ]?[Ll]\b) )
      (?![0-9]|[./][0-9]|[ ]?{{unit}}|['’]?s\b)
    score: 0.6
    examples:
      match:
        - {text: "Admitted 3/15, MI 8/87, cath on 7-22", found: [3/15, 8/87, 7-22]}
        - {text: stay 3/15-3/19, found: [3/15, 3/19]}
      no_match: ["BP 120/80", "pain 7/10", "D5 1/2 NS", "CPAP 10/5", "4/5 strength", "on 2-3 L", "2/2 sepsis"]

  - id: date.words
    type: DATE
    description: A date with the name of its month, an ordinal day, or in Chinese
    pattern: |
      (?<![0-9A-Za-z])
      (?: {{day}}{{ordinal}}? (?:[ ](?i:of))? [ /-]? (?!(?<=\d[ ])(?:may|mar|dec)\b(?!,?[ ]\d)) {{month}}
          (?: \.?,?[ /-]?{{year}} | (?:[/-]|,?[ ]['’])?\d\d )? {{end}}
        | {{month}} \.?,?(?:[ ](?i:of|the))?[ -]?
          (?: {{year}} | ['’]\d\d | {{day}}{{ordinal}}?(?:(?:,?[ ]|[,-]){{year}}|,?[ ]['’]\d\d)? ) {{end}} (?![ ]?{{unit}}(?<!(?i:of))|\.\d)
        | (?<=\b(?i:in|since|until|last|next|early|late|mid|during)[ -]) (?!may|(?i:mar|dec)\b){{month}} {{end}}
        | (?<=\b(?i:on|since|until|by|it['’]?s)[ ](?i:the)[ ]) {{day}}{{ordinal}} (?=[ ]?[.,;)]|[ ]?\r?$|[ ](?i:and|at|for|with|to)\b)
        | (?:\d\d)?\d\d [ ]?年[ ]? \d\d? [ ]?月 (?: [ ]?\d\d?[ ]?[日号] )?
        | \d\d? 月 \d\d? [日号] )
    score: 0.6
    examples:
      match: ["March 5, 2024", 5th of March, Mar 2024, 05-MAR-24, 17May24, "Feb 21st '23", may 16, 2024年3月5日, 3月5日,
              {text: fell in March and again on the 11th., found: [March, 11th]}]
      no_match: [dose 2 may help, dec 5 mg, on the 3rd floor, this may help]
