package dev.plenum.testing.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonPathTest {
    private final JsonPath page = JsonPath.from("""
            {"items": [{"id": "a", "n": 1}, {"id": "b", "n": 2}], "next": null}""");

    @Test
    void a_path_follows_keys_and_indexes() {
        assertThat(page.getList("items.id")).containsExactly("a", "b");
        assertThat(page.getInt("items[-1].n")).isEqualTo(2);
        assertThat(page.find("items", "id", "b").getInt("n")).isEqualTo(2);
        assertThat(page.getString("next")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"nxet", "next.id", "items.di", "items[2]", "items[-3]", "items.size()", "items..id"})
    void a_path_that_leads_nowhere_does_not_pass_for_a_null(String path) {
        assertThatThrownBy(() -> page.getString(path)).hasMessageStartingWith(path);
    }
}
