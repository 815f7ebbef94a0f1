columns: {age: {use: noise, amount: 3}}
rules:
  - {id: a, type: A, labels: [dob, 工号], pattern: '[0-9-]{4,}', spoken: '\d+', vague: true, against: [from]}
  - {id: b, type: B, pattern: '^(?:B|\p{Han})[^\s,]*+(?=\s|$)', multiline: true, trigger: 'B-', validator: token}
dictionaries: [{type: C, words: [from], case_sensitive: true}]
