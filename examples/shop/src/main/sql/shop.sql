-- The shop's tables for H2, with 100,000 generated products of four SKUs each.

CREATE TABLE product (
    id       BIGINT PRIMARY KEY,
    name     VARCHAR(80)   NOT NULL,
    category VARCHAR(20)   NOT NULL,
    price    DECIMAL(8, 2) NOT NULL
) AS
SELECT x,
       ARRAY['Linen', 'Wool', 'Cotton', 'Canvas', 'Denim'][MOD(x, 5) + 1] || ' '
           || ARRAY['shirt', 'jacket', 'shoe', 'hat'][MOD(x, 4) + 1] || ' ' || x,
       ARRAY['SHIRTS', 'JACKETS', 'SHOES', 'HATS'][MOD(x, 4) + 1],
       9.99 + MOD(x * 37, 190)
FROM SYSTEM_RANGE(1, 100000);

CREATE TABLE sku (
    id         BIGINT PRIMARY KEY,
    product_id BIGINT      NOT NULL,
    variant    VARCHAR(10) NOT NULL,
    sold       INT         NOT NULL
) AS
SELECT x, (x + 3) / 4, ARRAY['XL', 'S', 'M', 'L'][MOD(x, 4) + 1], ORA_HASH(x, 999)
FROM SYSTEM_RANGE(1, 400000);

CREATE INDEX sku_product ON sku (product_id);
