/** The pages. They read through {@code access}, and make every change by calling the API. */
package dev.plenum.dashboard;
