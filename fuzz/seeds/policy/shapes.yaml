columns: {age: {use: band, edges: [18, 65]}, "*one": {type: PHONE, optional: true}}
maskers:
  EMAIL: {use: keep_ends, head: 1, min_hidden: 2, char: x, domain: true}
  PHONE: {use: pseudonym, dialable: false}
  IP: ip_prefix
  ADDRESS: {use: region, to: city}
thresholds: {default: 0.4}
binary: keep
