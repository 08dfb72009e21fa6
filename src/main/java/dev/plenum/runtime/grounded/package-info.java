/** Answers from documents: research, a grader, a judge and a fallback. */
package dev.plenum.runtime.grounded;
