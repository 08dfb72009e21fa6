/** The rules of a deliberation. Like those of a conversation, they touch no database, clock or network. */
package dev.plenum.deliberation;
