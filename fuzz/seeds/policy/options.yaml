maskers:
  PHONE: {use: keep_ends, head: 3, tail: 4}
  IP: {use: ip_truncate, v4: 16}
  EMAIL: &h {use: hash}
  BIRTH_DATE: {use: date_shift}
  default: *h
columns:
  age: {use: band, size: 10}
  visit: {use: date_truncate, to: month}
  note: drop
