-- The shop's tables for H2 and MariaDB, with generated rows. Each statement ends at a semicolon.

CREATE TABLE digit (d BIGINT PRIMARY KEY);
INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);

-- 50 brands.
CREATE TABLE brand (id BIGINT PRIMARY KEY, name VARCHAR(40) NOT NULL);
INSERT INTO brand
SELECT 10 * a.d + b.d + 1, CONCAT('Workshop ', 10 * a.d + b.d + 1) FROM digit a, digit b WHERE a.d < 5;

-- 10,000 products.
CREATE TABLE product (
    id       BIGINT PRIMARY KEY,
    brand_id BIGINT       NOT NULL,
    name     VARCHAR(80)  NOT NULL,
    category VARCHAR(20)  NOT NULL,
    summary  VARCHAR(400) NOT NULL
);
INSERT INTO product
SELECT x, MOD(x * 7, 50) + 1,
       CONCAT(CASE MOD(x, 5) WHEN 0 THEN 'Linen' WHEN 1 THEN 'Wool' WHEN 2 THEN 'Cotton' WHEN 3 THEN 'Canvas' ELSE 'Denim' END,
              CASE MOD(x, 4) WHEN 0 THEN ' shirt ' WHEN 1 THEN ' jacket ' WHEN 2 THEN ' shoe ' ELSE ' hat ' END, x),
       CASE MOD(x, 4) WHEN 0 THEN 'SHIRTS' WHEN 1 THEN 'JACKETS' WHEN 2 THEN 'SHOES' ELSE 'HATS' END,
       CONCAT('Model ', x, ' is cut for everyday wear, with double seams and a lining that breathes. ',
              'It keeps its shape and colour if you wash it cold and dry it flat. Returns are free for 30 days.')
FROM (SELECT 1000 * a.d + 100 * b.d + 10 * c.d + e.d + 1 AS x FROM digit a, digit b, digit c, digit e) numbers;

CREATE TABLE price (product_id BIGINT PRIMARY KEY, amount DECIMAL(8, 2) NOT NULL);
INSERT INTO price SELECT id, 19.99 + MOD(id * 37, 180) FROM product;

-- Four SKUs of each product, each in two warehouses.
CREATE TABLE sku (id BIGINT PRIMARY KEY, product_id BIGINT NOT NULL, variant VARCHAR(10) NOT NULL);
INSERT INTO sku
SELECT 4 * id + d, id, CASE d WHEN 0 THEN 'S' WHEN 1 THEN 'M' WHEN 2 THEN 'L' ELSE 'XL' END FROM product, digit WHERE d < 4;
CREATE INDEX sku_product ON sku (product_id);

CREATE TABLE stock (id BIGINT PRIMARY KEY, sku_id BIGINT NOT NULL, quantity INT NOT NULL);
INSERT INTO stock SELECT 2 * id + d, id, MOD(id * (31 + d), 53) FROM sku, digit WHERE d < 2;
CREATE INDEX stock_sku ON stock (sku_id);

-- Ten reviews of each product.
CREATE TABLE review (id BIGINT PRIMARY KEY, product_id BIGINT NOT NULL, stars INT NOT NULL);
INSERT INTO review SELECT 10 * id + d, id, 5 - MOD(MOD(id * (d + 3), 23), 3) FROM product, digit;
CREATE INDEX review_product ON review (product_id);

-- 40,000 orders of four products.
CREATE TABLE order_line (id BIGINT PRIMARY KEY, order_id BIGINT NOT NULL, product_id BIGINT NOT NULL);
INSERT INTO order_line
SELECT 4 * id + d, id, MOD(id * 7919 + d * (1 + MOD(id * id, 97)), 10000) + 1 FROM sku, digit WHERE d < 4;
CREATE INDEX order_line_order ON order_line (order_id, product_id);
CREATE INDEX order_line_product ON order_line (product_id, order_id);

DROP TABLE digit;
