CREATE TABLE authors (id integer PRIMARY KEY AUTOINCREMENT, name text NOT NULL, country text);
CREATE TABLE books (
  id integer PRIMARY KEY AUTOINCREMENT,
  title text NOT NULL,
  author_id integer NOT NULL REFERENCES authors (id),
  genre text,
  year integer,
  copies integer NOT NULL DEFAULT 1
);
CREATE INDEX books_genre ON books (genre);
CREATE TABLE members (id integer PRIMARY KEY AUTOINCREMENT, name text NOT NULL, email text NOT NULL UNIQUE, town text);
CREATE TABLE loans (
  id integer PRIMARY KEY AUTOINCREMENT,
  book_id integer NOT NULL REFERENCES books (id),
  member_id integer NOT NULL REFERENCES members (id),
  due text NOT NULL,
  returned text
);
CREATE VIEW open_loans AS
  SELECT title, name AS member, due FROM loans
  JOIN books ON books.id = book_id JOIN members ON members.id = member_id WHERE returned IS NULL;

INSERT INTO authors (name, country) VALUES
  ('Mira Thornfield', 'Ireland'), ('Otto Lindenbaum', 'Austria'), ('Sana Quillon', 'Canada'), ('Teo Varnish', NULL);
INSERT INTO books (title, author_id, genre, year, copies) VALUES
  ('The Salt Orchard', 1, 'Novel', 1998, 3),
  ('Nine Foggy Mornings', 1, 'Mystery', 2004, 2),
  ('A Clock for the Heron', 2, 'Novel', 1987, 1),
  ('Soups of the High Valley', 2, 'Cookery', 2015, 4),
  ('The Missing Ferryman', 3, 'Mystery', 2011, 2),
  ('Maps of Small Islands', 3, 'Travel', 2019, 1),
  ('Bread on Tuesdays', 4, 'Cookery', 2021, 5),
  ('Letters to a Lighthouse', 4, 'Poetry', 2008, 1),
  ('The Tin Umbrella', 1, 'Mystery', 2017, 2),
  ('Slow Trains North', 2, 'Travel', 1993, 1);
INSERT INTO members (name, email, town) VALUES
  ('Ada Marsh', 'ada@example.test', 'Eastmere'),
  ('Ben Okafor', 'ben@example.test', 'Westmere'),
  ('Clara Voss', 'clara@example.test', 'Eastmere'),
  ('Dev Patel', 'dev@example.test', 'Northwick'),
  ('Elin Rook', 'elin@example.test', NULL);
INSERT INTO loans (book_id, member_id, due, returned) VALUES
  (1, 1, '2024-03-01', '2024-02-27'), (2, 2, '2024-03-08', NULL), (4, 3, '2024-03-15', NULL),
  (5, 1, '2024-03-22', '2024-03-20'), (7, 4, '2024-04-05', NULL), (1, 3, '2024-04-12', NULL);
