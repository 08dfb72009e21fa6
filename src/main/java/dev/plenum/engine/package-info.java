/** Makes the rules durable: transactions, scheduled work, the outbox and the traces. */
package dev.plenum.engine;
