/** How an agent answers: one gate, and the runtimes behind it. */
package dev.plenum.runtime;
