PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE [t] (id INTEGER PRIMARY KEY, "phone" TEXT, note TEXT, p REFERENCES t(id));
INSERT INTO t VALUES(1, 13927460001, 'qzlin@fernway.org', X'00');
INSERT INTO t VALUES(2,-1.5e3,replace('a\nb','\n',char(10)),NULL);
COMMIT;
