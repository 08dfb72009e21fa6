/** Agents that Plenum runs on a language model, through LangChain4j. */
package dev.plenum.runtime.hosted;
