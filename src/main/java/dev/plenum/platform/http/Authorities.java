package dev.plenum.platform.http;

import dev.plenum.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Java's own certificate authorities, and those of a PEM file beside them. */
final class Authorities {
    private Authorities() {}

    static X509TrustManager trusting(String caFile) throws GeneralSecurityException, IOException {
        X509TrustManager standard = managerOf(null);
        if (caFile.isEmpty()) {
            return standard;
        }
        List<Certificate> trusted = new ArrayList<>(read(caFile));
        trusted.addAll(List.of(standard.getAcceptedIssuers()));
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (int i = 0; i < trusted.size(); i++) {
            store.setCertificateEntry("authority-" + i, trusted.get(i));
        }
        return managerOf(store);
    }

    private static Collection<? extends Certificate> read(String caFile) {
        String notPem = "PLENUM_CA_FILE names " + caFile + ", which is not a file of PEM certificates."
                + " Each one starts with -----BEGIN CERTIFICATE-----.";
        try (InputStream in = Files.newInputStream(Path.of(caFile))) {
            Collection<? extends Certificate> found =
                    CertificateFactory.getInstance("X.509").generateCertificates(in);
            if (found.isEmpty()) {
                throw Refusal.invalid(notPem);
            }
            return found;
        } catch (IOException e) {
            throw Refusal.invalid(
                    "PLENUM_CA_FILE names " + caFile + ", which cannot be read. Check the path and its permissions.");
        } catch (CertificateException e) {
            throw Refusal.invalid(notPem);
        }
    }

    private static X509TrustManager managerOf(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }
}
