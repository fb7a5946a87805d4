package shop;

public record Product(long id, Money price) {}
