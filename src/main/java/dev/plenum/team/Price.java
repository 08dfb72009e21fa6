package dev.plenum.team;

import dev.plenum.conversation.Spend;
import java.math.BigDecimal;
import java.util.Optional;

/** What a million tokens cost, in the operator's one currency. */
public record Price(BigDecimal input, BigDecimal output) {
    private static final BigDecimal HIGHEST = BigDecimal.valueOf(100_000_000);
    private static final int MOST_DECIMALS = 6;

    public Price {
        input = Spend.plain(input);
        output = Spend.plain(output);
    }

    BigDecimal of(long inputTokens, long outputTokens) {
        return input.multiply(BigDecimal.valueOf(inputTokens))
                .add(output.multiply(BigDecimal.valueOf(outputTokens)))
                .movePointLeft(6);
    }

    /** Sets the halves that it gives. With both cleared, the model has no price. */
    record Change(Edit<BigDecimal> input, Edit<BigDecimal> output) {
        Optional<Price> applyTo(Optional<Price> stored, Findings findings) {
            Optional<BigDecimal> in = input.over(stored.map(Price::input));
            Optional<BigDecimal> out = output.over(stored.map(Price::output));
            in.ifPresent(amount -> check(amount, findings.at("input")));
            out.ifPresent(amount -> check(amount, findings.at("output")));
            if (in.isPresent() != out.isPresent()) {
                findings.problem("A price needs both input and output, each for a million tokens.");
            }
            return in.flatMap(first -> out.map(second -> new Price(first, second)));
        }

        private static void check(BigDecimal amount, Findings findings) {
            if (amount.signum() < 0
                    || amount.compareTo(HIGHEST) > 0
                    || amount.stripTrailingZeros().scale() > MOST_DECIMALS) {
                findings.problem("Expected the price of a million tokens: from 0 to " + HIGHEST + ", with at most "
                        + MOST_DECIMALS + " decimals.");
            }
        }
    }
}
