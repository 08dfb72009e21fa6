package dev.plenum.cli;

import io.quarkus.runtime.annotations.StaticInitSafe;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SmallRyeConfigBuilderCustomizer;
import io.smallrye.config.SysPropConfigSource;
import org.jspecify.annotations.Nullable;

/** Gives Quarkus the files as the command read them, in place of its own reading. Found through META-INF/services. */
@StaticInitSafe
public final class ServiceConfig implements SmallRyeConfigBuilderCustomizer {
    /** Null in a build, which must not take in anyone's secrets. */
    private static volatile @Nullable ConfigFiles files;

    static void use(ConfigFiles read) {
        files = read;
    }

    @Override
    public void configBuilder(SmallRyeConfigBuilder builder) {
        ConfigFiles read = files;
        if (read != null) {
            builder.setAddDefaultSources(false)
                    .setAddSystemSources(false)
                    .setAddPropertiesSources(false)
                    .withSources(new SysPropConfigSource())
                    .withSources(new EnvConfigSource(System.getenv(), EnvConfigSource.ORDINAL))
                    .withSources(read.sources(builder.getClassLoader()));
        }
    }

    /** After Quarkus has asked for its default sources. */
    @Override
    public int priority() {
        return Integer.MAX_VALUE;
    }
}
