package dev.plenum.conversation;

import java.util.List;

/**
 * Why the rules did or did not do something.
 *
 * @param seq the message that it is about, or 0
 * @param agents those that it is about; empty when it is about the whole conversation
 */
public record Reason(Why why, int seq, List<EnsName> agents) {}
