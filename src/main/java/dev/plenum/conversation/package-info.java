/** The rules of a conversation, as a pure function, and the values that every other package speaks of. */
package dev.plenum.conversation;
