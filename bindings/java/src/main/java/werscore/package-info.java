/** Scores speech recognition. Start with {@link werscore.Scorer}. */
@NullMarked
package werscore;

import org.jspecify.annotations.NullMarked;
