/** The command that runs the anomaly detector over a file. */
@NullMarked
package dev.assay.cli.backtest;

import org.jspecify.annotations.NullMarked;
