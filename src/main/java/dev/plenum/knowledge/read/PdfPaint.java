package dev.plenum.knowledge.read;

import java.util.List;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.pdmodel.graphics.color.PDColor;
import org.apache.pdfbox.pdmodel.graphics.color.PDDeviceGray;
import org.apache.pdfbox.pdmodel.graphics.state.PDGraphicsState;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;

/** What has been painted on a page so far, which tells whether its text can be seen. */
final class PdfPaint {
    // No other colour is told apart, which spares loading each file's colour profiles.
    private static final PDColor WHITE = new PDColor(new float[] {1}, PDDeviceGray.INSTANCE);
    private static final PDColor OTHER = new PDColor(new float[] {0}, PDDeviceGray.INSTANCE);

    private boolean hasPicture;
    private boolean hasShape;

    void follow(String operator, List<COSBase> operands, PDGraphicsState state) {
        switch (operator) {
            case "g", "rg" -> state.setNonStrokingColor(allAre(1, operands) ? WHITE : OTHER);
            case "k" -> state.setNonStrokingColor(allAre(0, operands) ? WHITE : OTHER);
            // What these numbers mean depends on the colour space.
            case "cs", "sc", "scn" -> state.setNonStrokingColor(OTHER);
            case "f", "F", "f*" -> hasShape |= !isWhite(state);
            case "S", "s", "B", "B*", "b", "b*", "sh" -> hasShape = true;
            case "Do", "BI" -> hasPicture = true;
            default -> {}
        }
    }

    boolean hasPicture() {
        return hasPicture;
    }

    /** False for white letters on an empty page. */
    boolean showsText(PDGraphicsState state) {
        return hasPicture
                || hasShape
                || !isWhite(state)
                || state.getTextState().getRenderingMode() != RenderingMode.FILL;
    }

    private static boolean isWhite(PDGraphicsState state) {
        return WHITE.equals(state.getNonStrokingColor());
    }

    private static boolean allAre(float value, List<COSBase> operands) {
        return operands.stream().allMatch(part -> part instanceof COSNumber number && number.floatValue() == value);
    }
}
