-- A small shop's database. Everybody in it is invented.
CREATE TABLE audit_log (id integer PRIMARY KEY, detail text);
INSERT INTO audit_log VALUES (1, 'export saved to /srv/exports/ihalvorsen42/orders.csv');
INSERT INTO audit_log VALUES (2, 'nightly backup finished');

CREATE TABLE users (
    id integer PRIMARY KEY,
    username varchar(30) UNIQUE,
    full_name varchar(60),
    email varchar(80) UNIQUE,
    phone varchar(20),
    password_hash varchar(64),
    allergies varchar(60)
);
INSERT INTO users VALUES (1, 'support', 'Support Desk', 'support@fernway.org', NULL, 'pbkdf2$1f3a9c0be47d5521', NULL);
INSERT INTO users VALUES (2, 'ihalvorsen42', 'Ingrid Halvorsen', 'ingrid.h@brill.net', '(415) 555-0134', 'pbkdf2$77c2e01ad94b3f68', 'peanuts');
INSERT INTO users VALUES (3, 'linxy88', '林小瑶', 'lin.yao@brill.net', '13907310042', 'pbkdf2$b80d4e6f2a1c9073', 'shellfish');

CREATE TABLE orders (id integer PRIMARY KEY, user_id integer REFERENCES users (id), total numeric(8, 2), note text);
INSERT INTO orders VALUES (101, 2, 24.50, 'Leave it with Ingrid Halvorsen, or call (415) 555-0134');
INSERT INTO orders VALUES (102, 3, 8.00, 'Gift wrap');
INSERT INTO orders VALUES (103, 3, 112.25, NULL);

CREATE TABLE sessions (token varchar(40) PRIMARY KEY, user_id integer REFERENCES users (id), ip varchar(45));
INSERT INTO sessions VALUES ('9f8e7d6c5b4a39281706f5e4d3c2b1a0', 2, '81.2.69.142');
