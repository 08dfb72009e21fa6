package dev.plenum.team.example;

import dev.plenum.core.Failure;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.team.ListedModel;
import dev.plenum.team.Model;
import dev.plenum.team.ModelCatalog;
import dev.plenum.team.edit.ModelChange;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a model for the keys in the environment. It asks the providers, so it must not run in a transaction.
 *
 * @param named the model that the operator wants, in place of the preferred one
 */
public record ModelFinder(
        Map<String, String> environment, Optional<String> named, ModelCatalog catalog, LocalDate today) {

    /** @param failure why its list could not be read */
    private record Candidate(
            Model model,
            String reason,
            List<String> doubts,
            @Nullable Failure failure) {}

    /**
     * Nothing if no key is set. If none works, the result is still a model, so that each turn fails with the provider's
     * reason and none is answered offline.
     *
     * @param last the choice of an earlier start, which stands while its provider's list is of no help
     */
    public Optional<FoundModel> find(Optional<Model> last) {
        List<Vendor> vendors = Vendor.setIn(environment);
        List<Model> down = new ArrayList<>();
        List<Model> refused = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (Vendor vendor : vendors) {
            Candidate candidate = candidate(vendor, last);
            Optional<Failure> failure = failureOf(candidate, vendors.size() > 1);
            if (failure.isEmpty()) {
                warnings.addAll(candidate.doubts());
                String choice = "The example team runs on %s from %s, since %s is set. %s"
                        .formatted(candidate.model().model(), vendor.provider(), vendor.variable(), candidate.reason());
                return Optional.of(new FoundModel(candidate.model(), choice, warnings));
            }
            warnings.add(vendor.variable() + " does not work: " + words(failure.get()));
            (failure.get().cause().isPassing() ? down : refused).add(candidate.model());
        }
        // An outage may be over by the first question; a wrong key will not be.
        return Stream.concat(down.stream(), refused.stream()).findFirst().map(model -> {
            warnings.add(
                    ("The example team has no model that works. Its turns go to %s from %s, and fail until that answers."
                                    + " Correct the variable or name a model in PLENUM_EXAMPLE_MODEL, and restart. With no key set, it runs offline.")
                            .formatted(model.model(), model.provider()));
            return new FoundModel(model, "", warnings);
        });
    }

    private Optional<Failure> failureOf(Candidate candidate, boolean hasRivals) {
        Failure ofList = candidate.failure();
        if (ofList != null && (ofList.cause() == Failure.Cause.CONNECTION || ofList.cause() == Failure.Cause.TIMEOUT)) {
            return Optional.of(ofList);
        }
        // A key can be allowed to call models and not to list them.
        boolean refused = ofList != null && ofList.cause() == Failure.Cause.BAD_KEY;
        return hasRivals || refused ? catalog.failureOf(candidate.model()) : Optional.empty();
    }

    private Candidate candidate(Vendor vendor, Optional<Model> last) {
        Model guessed = vendor.model(
                environment, named.orElse(vendor.guess()), ModelChange.DEFAULT_CONTEXT_TOKENS, Model.ToolCalls.NATIVE);
        Model unlisted = last.filter(old -> old.provider() == guessed.provider()
                        && Objects.equals(old.baseUrl(), guessed.baseUrl())
                        && named.orElse(old.model()).equals(old.model()))
                .map(old -> vendor.model(environment, old.model(), old.contextTokens(), old.toolCalls()))
                .orElse(guessed);
        try {
            List<ListedModel> listed = catalog.listAt(guessed);
            Optional<ListedModel> picked = named.isPresent()
                    ? listed.stream()
                            .filter(entry -> entry.model().equals(named.get()))
                            .findFirst()
                    : ModelPreference.among(listed, today);
            return picked.map(entry -> listed(vendor, entry)).orElseGet(() -> unlisted(vendor, unlisted, null));
        } catch (CallFailed e) {
            return unlisted(vendor, unlisted, e.failure());
        }
    }

    private Candidate listed(Vendor vendor, ListedModel entry) {
        Model model = vendor.model(
                environment,
                entry.model(),
                Objects.requireNonNullElse(entry.contextTokens(), ModelChange.DEFAULT_CONTEXT_TOKENS),
                entry.tools() ? Model.ToolCalls.NATIVE : Model.ToolCalls.TEXT);
        List<String> doubts = entry.warning().stream().toList();
        return new Candidate(model, reason("It was picked from the provider's list."), doubts, null);
    }

    private Candidate unlisted(Vendor vendor, Model model, @Nullable Failure failure) {
        String why = failure == null
                ? "%s lists no chat model that is still served.".formatted(vendor.provider())
                : "The list of models at %s cannot be read: %s".formatted(vendor.provider(), words(failure));
        List<String> doubts = named.isPresent()
                ? List.of()
                : List.of(why + "\nSo " + model.model() + " may not be served. Check it with plenum doctor.");
        return new Candidate(model, reason("It is not from the provider's list."), doubts, failure);
    }

    private String reason(String ifUnnamed) {
        return named.isPresent()
                ? "PLENUM_EXAMPLE_MODEL names it."
                : ifUnnamed + " PLENUM_EXAMPLE_MODEL names another.";
    }

    private static String words(Failure failure) {
        return (Wording.of("cause." + failure.cause()) + ". " + failure.detail()).strip();
    }
}
