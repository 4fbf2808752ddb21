create table beds (id integer primary key, name text);
insert into beds values (1, 'North wall'), (2, 'Pond side'), (3, 'Kitchen');

create table plants (
  id integer primary key,
  name text,
  kind text,
  height integer,
  bed_id integer references beds (id)
);
insert into plants values
  (1, 'Basil', 'herb', 40, 3),
  (2, 'Silver birch', 'tree', 900, 1),
  (3, 'Thyme', 'herb', 20, 3),
  (4, 'Iris', 'flower', 70, 2),
  (5, 'Willow', 'tree', 1200, 2),
  (6, 'Foxglove', 'flower', 150, 1),
  (7, 'Water mint', 'herb', 60, 2),
  (8, 'Water lily', 'flower', 10, 2);

create virtual table plants_fts using fts5 (name, content="plants");
insert into plants_fts (rowid, name) select id, name from plants;
