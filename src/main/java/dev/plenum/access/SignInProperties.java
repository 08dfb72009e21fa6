package dev.plenum.access;

import io.smallrye.config.ConfigMapping;
import java.time.Duration;

@ConfigMapping(prefix = "plenum.sign-in")
interface SignInProperties {
    Duration sessionLifetime();

    Duration linkLifetime();

    Duration walletTokenLifetime();

    int attempts();

    Duration attemptsWindow();
}
