begin;
create table authors (id integer primary key, name text, country text, born integer);
insert into authors (name, country, born) values
  ('Jane Austen', 'England', 1775), ('Jules Verne', 'France', 1828), ('Mark Twain', 'United States', 1835),
  ('Mary Shelley', 'England', 1797), ('Leo Tolstoy', 'Russia', 1828), ('Arthur Conan Doyle', 'Scotland', 1859);

create table books (id integer primary key, title text, author_id integer references authors (id), genre text, year integer, price real);
insert into books (title, author_id, genre, year, price) values
  ('Pride and Prejudice', 1, 'Romance', 1813, 8.5), ('Emma', 1, 'Romance', 1815, 7.25), ('Persuasion', 1, 'Romance', 1817, 6.75),
  ('The Mysterious Island', 2, 'Adventure', 1875, 11.5), ('From the Earth to the Moon', 2, 'Science fiction', 1865, 9.25),
  ('Around the World in Eighty Days', 2, 'Adventure', 1872, 10.5), ('Roughing It', 3, 'Travel', 1872, 12.75),
  ('The Adventures of Tom Sawyer', 3, 'Adventure', 1876, 5.5), ('Frankenstein', 4, 'Science fiction', 1818, 6.25),
  ('The Last Man', 4, 'Science fiction', 1826, 13.5), ('War and Peace', 5, 'History', 1869, 19.75),
  ('Anna Karenina', 5, 'Romance', 1878, 14.25), ('A Study in Scarlet', 6, 'Mystery', 1887, 4.5),
  ('The Sign of the Four', 6, 'Mystery', 1890, 4.75), ('The Lost World', 6, 'Adventure', 1912, 7.75);
create virtual table books_fts using fts5 (title, content="books");
insert into books_fts (books_fts) values ('rebuild');

create table orders (id integer primary key, book_id integer references books (id), customer text, quantity integer, status text, placed text);
with recursive n (i) as (select 1 union all select i + 1 from n where i < 45)
insert into orders
select i, i * 7 % 15 + 1, json_extract('["Ada", "Ben", "Chloe", "Dev", "Elena", "Farid", "Grace"]', '$[' || (i % 7) || ']'), i % 4 + 1,
  case when i % 9 = 0 then 'cancelled' when i % 3 = 1 then 'pending' else 'shipped' end, date('2024-03-01', '+' || (i / 2) || ' days')
from n;
commit;
