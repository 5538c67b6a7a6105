/**
 * Reports as records. Each whole report has {@code fromJson}, as {@link
 * werscore.report.Report#fromJson}, and any Jackson {@code ObjectMapper} reads and writes them too.
 */
@NullMarked
package werscore.report;

import org.jspecify.annotations.NullMarked;
