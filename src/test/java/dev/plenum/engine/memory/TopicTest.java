package dev.plenum.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicTest {
    private static final String FIELD = "what a policy covers, damage, making a claim";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The tiles broke, see claim 142             | Has claim #142 been paid?                    | true
            INC-4711: the database is slow             | Any news of inc-4711?                        | true
            A storm tore tiles off my roof. Covered?   | When will someone mend the roof tiles?       | true
            The roof tiles broke, see claim 142        | The roof tiles broke, see claim 143          | false
            Okafor, roof: can we pay 500 today?        | Brown, stolen bike: should we pay 500?       | false
            Mrs Okafor has a collapsed kitchen ceiling | Mr Brown has a collapsed kitchen ceiling     | false
            Okafor conservatory, quote 1200 pounds     | Okafor conservatory, new quote 1500 pounds   | true
            Claim 42, a leak in the roof               | Any news on claim 42?                        | true
            Does the policy cover hail damage?         | Does the policy cover water damage?          | false
            Hi, I need help, please check the boiler   | Hi, I need help, please check my passport    | false
            We moved to Leeds from York in March 2024  | The dog was born in a big barn in March 2024 | false
            a.acme.eth and b.acme.eth, the boiler?     | a.acme.eth and b.acme.eth, the fence?        | false
            Est-ce que le toit de la maison est fini ? | Est-ce que le chien de la voisine est ici ?  | false
            Буря сорвала черепицу с крыши              | Когда починят черепицу на крыше?             | true
            Что мне делать, если у меня течёт крыша?   | Что мне делать, если у меня украли паспорт?  | false
            台风吹坏了屋顶的瓦片 | 屋顶的瓦片什么时候修？ | true
            请问我的屋顶是不是可以修？ | 请问我的护照是不是可以换？ | false
            屋根の修理はどうすればいいですか | 旅券の更新はどうすればいいですか | false
            พายุทำให้กระเบื้องหลังคาแตก | จะซ่อมกระเบื้องหลังคาเมื่อไร | true
            """)
    void two_questions_are_about_one_matter_or_not(String first, String second, boolean same) {
        assertThat(Topic.of(second).sessionAmong(asked(first), FIELD).isPresent())
                .isEqualTo(same);
    }

    @Test
    void words_that_many_sessions_have_tell_nothing() {
        List<Topic.Asked> earlier = asked("Kindly assess: hail", "Kindly assess: theft", "Kindly assess: fire");

        assertThat(Topic.of("Kindly assess: flood").sessionAmong(earlier, FIELD))
                .isEmpty();
    }

    @Test
    void a_reference_counts_for_more_than_words_and_the_latest_wins_a_tie() {
        List<Topic.Asked> earlier = asked("roof tiles", "claim 142", "claim 142");

        assertThat(Topic.of("roof tiles, claim 142").sessionAmong(earlier, FIELD))
                .contains(earlier.get(1).session());
    }

    private static List<Topic.Asked> asked(String... questions) {
        return Stream.of(questions)
                .map(text -> new Topic.Asked(UUID.randomUUID(), Topic.of(text)))
                .toList();
    }
}
