/** Agents without a model, which match keywords and quote documents. */
package dev.plenum.runtime.offline;
