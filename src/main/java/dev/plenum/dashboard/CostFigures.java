package dev.plenum.dashboard;

import dev.plenum.access.CostAccess;
import dev.plenum.access.CostReport;
import dev.plenum.access.SignedIn;
import dev.plenum.conversation.ChannelId;
import dev.plenum.conversation.Cost;
import dev.plenum.conversation.EnsName;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.util.UUID;

/** Costs on the pages of other things, as {@code inject:costs}. An agent's and a channel's are of the last 30 days. */
@Named("costs")
@Singleton
public class CostFigures {
    private final SignedIn signedIn;
    private final CostAccess costs;

    CostFigures(SignedIn signedIn, CostAccess costs) {
        this.signedIn = signedIn;
        this.costs = costs;
    }

    public CostReport.OfConversation ofConversation(UUID id) {
        return costs.of(signedIn.caller(), id);
    }

    public Cost ofAgent(EnsName agent) {
        return costs.report(signedIn.caller(), null, null, null, agent.value()).total();
    }

    public Cost ofChannel(ChannelId channel) {
        return costs.report(signedIn.caller(), null, null, channel.value(), null)
                .total();
    }
}
