package dev.plenum.knowledge.search;

import java.util.LinkedHashSet;
import java.util.Set;

/** The words of a message that say what it is about. */
public final class Words {
    private static final String OF_ANY_REQUEST = """
            advise advice already answer anyone anything ask asked asking asks check colleague confirm customer
            earlier explain find give go going good got happen happened hello help hey hi issue know let like look
            make morning much need needed needs new now ok okay one possible problem question quick really request
            requester right said say says see someone something still sure take team thank thanks think today
            tomorrow user want wanted wants way whether wrote yes yesterday""";

    private static final Set<String> UNTELLING = Set.copyOf(WordSplitter.of(OF_ANY_REQUEST));

    private Words() {}

    /** As stems. */
    public static Set<String> telling(String text) {
        return new LinkedHashSet<>(
                WordSplitter.stems(StopWords.without(WordSplitter.byDictionary(text), English.is(text)).stream()
                        .filter(word -> !UNTELLING.contains(word))
                        .toList()));
    }
}
