/** Search over an agent's documents. */
package dev.plenum.knowledge;
