columns:
  visit: {use: date_shift, days: 30, order: dmy, person: email}
  age: {use: noise, percent: 5}
maskers: {BIRTH_DATE: {use: date_truncate, max_age: 89}, EMAIL: {use: hash, length: 8}}
