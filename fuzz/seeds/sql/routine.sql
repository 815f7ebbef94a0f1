SET standard_conforming_strings = on;
CREATE FUNCTION f() RETURNS void AS $$ BEGIN INSERT INTO t VALUES (1, 'qzlin@fernway.org', E'a\'b'); END $$ LANGUAGE plpgsql;
UPDATE t SET note = concat('a', 'qzlin@fernway.org') WHERE id IN (1, 2); -- a note
INSERT INTO t (id, email) VALUES (1, 'qzlin@fernway.org'), (2, U&'\0041') ON CONFLICT (id) DO UPDATE SET email = 'x';
