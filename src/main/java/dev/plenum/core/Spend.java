package dev.plenum.core;

import java.math.BigDecimal;

/** @param money in the operator's one currency; tokens without a price add none */
public record Spend(long tokens, BigDecimal money) {
    public static final Spend ZERO = new Spend(0, BigDecimal.ZERO);

    public Spend {
        money = plain(money);
    }

    /** One form for each amount, so that 1.50 equals 1.5, and 100 is not written 1E+2. */
    public static BigDecimal plain(BigDecimal amount) {
        BigDecimal stripped = amount.stripTrailingZeros();
        return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
    }

    /** May be negative. */
    public Spend minus(Spend other) {
        return new Spend(tokens - other.tokens, money.subtract(other.money));
    }

    /** A zero in the limit, of tokens or of money, is never reached. */
    public boolean reaches(Spend limit) {
        return (limit.tokens > 0 && tokens >= limit.tokens)
                || (limit.money.signum() > 0 && money.compareTo(limit.money) >= 0);
    }
}
