CREATE TABLE plants (id INTEGER PRIMARY KEY, name TEXT NOT NULL, family TEXT, price INTEGER);
INSERT INTO plants (name, family, price) VALUES
  ('Lavender', 'Lamiaceae', 7), ('Aster', 'Asteraceae', 5), ('Thyme', 'Lamiaceae', 3),
  ('Quince', 'Rosaceae', 24), ('Dahlia', 'Asteraceae', 9);

CREATE TABLE sales (id INTEGER PRIMARY KEY, receipt TEXT);
WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 120)
INSERT INTO sales (receipt) SELECT printf('R-%03d', n) FROM counter;

CREATE TABLE suppliers (id INTEGER PRIMARY KEY, company TEXT, town TEXT);
INSERT INTO suppliers (company, town) VALUES ('Seed House', 'Bergen'), ('Bulb Barn', 'Lisse');

CREATE TABLE beds (id INTEGER PRIMARY KEY, code TEXT, soil TEXT);
INSERT INTO beds (code, soil) VALUES ('A1', 'clay'), ('B2', 'sand');
CREATE INDEX beds_by_soil ON beds (soil);

CREATE TABLE drafts (id INTEGER PRIMARY KEY, note TEXT);
CREATE TABLE tools (id INTEGER PRIMARY KEY, tool TEXT, shed TEXT);
