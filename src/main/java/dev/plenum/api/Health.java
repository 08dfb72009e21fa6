package dev.plenum.api;

import io.smallrye.health.SmallRyeHealth;
import io.smallrye.health.SmallRyeHealthReporter;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.util.Map;

/** Answers the two open probes with the status alone, since the checks behind it name hosts and errors. */
@ApplicationScoped
class Health {

    private final SmallRyeHealthReporter reporter;

    Health(SmallRyeHealthReporter reporter) {
        this.reporter = reporter;
    }

    void mount(@Observes Router router) {
        router.route("/q/health/ready")
                .order(Api.AFTER_SIGN_IN)
                .blockingHandler(context -> answer(context, reporter.getReadiness()), false);
        router.route("/q/health/live")
                .order(Api.AFTER_SIGN_IN)
                .blockingHandler(context -> answer(context, reporter.getLiveness()), false);
    }

    private static void answer(RoutingContext context, SmallRyeHealth health) {
        context.response().setStatusCode(health.isDown() ? 503 : 200).putHeader("Cache-Control", "no-store");
        context.json(Map.of("status", health.isDown() ? "DOWN" : "UP"));
    }
}
