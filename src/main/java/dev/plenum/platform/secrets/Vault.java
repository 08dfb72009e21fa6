package dev.plenum.platform.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.core.Refusal;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Encrypts and signs with keys derived from the installation's secret key, one for each purpose. */
@Singleton
public class Vault {
    private static final int SHORTEST_KEY = 32;
    private static final String FORMAT = "v1:";
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final SecureRandom random = new SecureRandom();
    private final byte[] root;
    private final SecretKeySpec sealingKey;

    public Vault(@ConfigProperty(name = "plenum.secret-key") String secretKey) {
        checkKey(secretKey);
        root = hmac("plenum".getBytes(UTF_8), secretKey.getBytes(UTF_8));
        sealingKey = new SecretKeySpec(derive("seal"), "AES");
    }

    public static void checkKey(String secretKey) {
        if (secretKey.length() < SHORTEST_KEY) {
            throw Refusal.invalid("PLENUM_SECRET_KEY has " + secretKey.length() + " characters and needs "
                    + SHORTEST_KEY + " or more. Make one with: openssl rand -hex 32");
        }
    }

    public String seal(String clear) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(clear.getBytes(UTF_8));
            ByteBuffer sealed = ByteBuffer.allocate(NONCE_BYTES + encrypted.length);
            return FORMAT
                    + Base64.getEncoder()
                            .encodeToString(sealed.put(nonce).put(encrypted).array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java has no AES-GCM", e);
        }
    }

    /** @throws IllegalStateException if the text was altered, or sealed with another key */
    public String open(String sealed) {
        try {
            if (!sealed.startsWith(FORMAT)) {
                throw new GeneralSecurityException("unknown format");
            }
            byte[] bytes = Base64.getDecoder().decode(sealed.substring(FORMAT.length()));
            if (bytes.length < NONCE_BYTES + TAG_BITS / Byte.SIZE) {
                throw new GeneralSecurityException("cut short");
            }
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, bytes);
            return new String(cipher.doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES), UTF_8);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalStateException("A stored secret is damaged, or was sealed with another key", e);
        }
    }

    /** HMAC-SHA256. A signature made for one purpose is of no use for another. */
    public byte[] sign(String purpose, byte[] data) {
        return hmac(derive("sign:" + purpose), data);
    }

    /** Tells this key from any other, and gives nothing of it away. */
    public byte[] fingerprint() {
        return sign("key check", new byte[0]);
    }

    private Cipher cipher(int mode, byte[] startingWithNonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, sealingKey, new GCMParameterSpec(TAG_BITS, startingWithNonce, 0, NONCE_BYTES));
        return cipher;
    }

    private byte[] derive(String label) {
        return hmac(root, label.getBytes(UTF_8));
    }

    private static byte[] hmac(byte[] key, byte[] data) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(data);
    }
}
