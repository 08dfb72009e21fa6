package dev.plenum;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.properties.HasName;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.plenum.core.Json;
import dev.plenum.testing.Alongside;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@Alongside
class ArchitectureTest {
    /** From the bottom up. A package may use those in earlier rows, and not those beside it. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("core"),
            List.of("rules", "platform"),
            List.of("template"),
            List.of("prompt"),
            List.of("team"),
            List.of("knowledge"),
            List.of("runtime"),
            List.of("engine"),
            List.of("history"),
            List.of("scenario", "identity"),
            List.of("app"),
            List.of("onchain"),
            List.of("api", "slack"),
            List.of("dashboard"),
            List.of("cli"));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.plenum");

    @Test
    void packages_depend_only_downwards() {
        DescribedPredicate<JavaClass> libraries = JavaClass.Predicates.resideOutsideOfPackage("dev.plenum..");
        List<String> below = new ArrayList<>();
        for (List<String> layer : LAYERS) {
            List<String> packages =
                    layer.stream().map(name -> "dev.plenum." + name + "..").toList();
            for (String own : packages) {
                classes()
                        .that()
                        .resideInAPackage(own)
                        .should()
                        .onlyDependOnClassesThat(libraries
                                .or(JavaClass.Predicates.resideInAPackage(own))
                                .or(JavaClass.Predicates.resideInAnyPackage(below.toArray(String[]::new))))
                        .check(PRODUCT);
            }
            below.addAll(packages);
        }
        classes()
                .should()
                .resideInAnyPackage(below.toArray(String[]::new))
                .because("every package has its place in the layers")
                .check(PRODUCT);
    }

    @Test
    void the_engine_and_its_history_reach_the_database_through_sql_alone() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.plenum.engine..", "dev.plenum.history..")
                .should()
                .dependOnClassesThat(
                        JavaClass.Predicates.resideInAnyPackage("jakarta.persistence..", "..hibernate..", "..panache..")
                                .and(JavaClass.Predicates.resideOutsideOfPackage("org.hibernate.id.uuid")))
                .check(PRODUCT);
    }

    @Test
    void the_engine_opens_its_transactions_through_sql_alone() {
        noClasses()
                .that()
                .resideInAPackage("dev.plenum.engine..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(QuarkusTransaction.class, Transactional.class)
                .check(PRODUCT);
    }

    @Test
    void no_sql_goes_through_hibernate() {
        noClasses()
                .should()
                .accessTargetWhere(JavaAccess.Predicates.target(
                        HasName.Predicates.nameMatching("createNative.*|do(Returning)?Work")))
                .because("Sql is the one way, and each run of a native query adds to Hibernate's cache of plans")
                .check(PRODUCT);
    }

    @Test
    void only_onchain_knows_the_chain_libraries() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.plenum.onchain..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.web3j..", "com.esaulpaugh..")
                .check(PRODUCT);
    }

    @Test
    void the_rules_of_a_deliberation_know_no_framework() {
        classes()
                .that()
                .resideInAPackage("dev.plenum.rules.deliberation..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.plenum.rules..",
                        "dev.plenum.core..",
                        "java..",
                        "org.jspecify..",
                        "com.fasterxml.jackson..")
                .check(PRODUCT);
    }

    @Test
    void the_rules_of_a_conversation_know_no_framework() {
        classes()
                .that()
                .resideInAnyPackage("dev.plenum.rules.conversation..", "dev.plenum.core..")
                .and(DescribedPredicate.not(JavaClass.Predicates.belongToAnyOf(Json.class)))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.plenum.rules.conversation..",
                        "dev.plenum.core..",
                        "java..",
                        "org.jspecify..",
                        "com.fasterxml.jackson.annotation..",
                        "org.apache.commons.text..")
                .check(PRODUCT);
    }
}
