package dev.plenum.team.edit;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a change does to one field: leaves it as stored, sets it, or clears it. */
public record Edit<T>(boolean given, Optional<T> value) {

    public static <T> Edit<T> keep() {
        return new Edit<>(false, Optional.empty());
    }

    /** Null clears the field. */
    public static <T> Edit<T> to(@Nullable T value) {
        return new Edit<>(true, Optional.ofNullable(value));
    }

    public <R> Edit<R> map(Function<T, R> mapper) {
        return new Edit<>(given, value.map(mapper));
    }

    /** A value that cannot be converted leaves the field as stored; the converter reports why. */
    public <R> Edit<R> convert(Function<T, Optional<R>> converter) {
        Optional<R> converted = value.flatMap(converter);
        return new Edit<>(value.isEmpty() ? given : converted.isPresent(), converted);
    }

    public Edit<T> onlyIf(boolean wanted) {
        return wanted ? this : keep();
    }

    public Optional<T> over(Optional<T> stored) {
        return given ? value : stored;
    }

    @Nullable
    T overNullable(@Nullable T stored) {
        return given ? value.orElse(null) : stored;
    }

    T over(T stored, T cleared) {
        return given ? value.orElse(cleared) : stored;
    }
}
