package dev.assay.master.account;

import dev.assay.master.rpc.Problems;
import dev.assay.metadata.account.AccountRow;
import dev.assay.v1.Problem;

/** What a new password must be like. Length counts; kinds of character do not. */
final class PasswordRules {
    static final int MAX_LENGTH = 256;
    private static final int MIN_LENGTH = 8;
    private static final int MIN_DIFFERENT_CHARACTERS = 4;

    private PasswordRules() {}

    static void check(Problems problems, String field, String password, String userName) {
        if (!problems.required(field, password, MAX_LENGTH)) {
            return;
        }
        if (password.codePointCount(0, password.length()) < MIN_LENGTH) {
            weak(problems, field, "must have at least " + MIN_LENGTH + " characters");
        } else if (password.codePoints().distinct().count() < MIN_DIFFERENT_CHARACTERS) {
            weak(problems, field, "must have at least " + MIN_DIFFERENT_CHARACTERS + " different characters");
        } else if (AccountRow.keyOf(password).equals(AccountRow.keyOf(userName))) {
            weak(problems, field, "must differ from the user's name");
        }
    }

    private static void weak(Problems problems, String field, String message) {
        problems.add(field, Problem.Reason.WEAK_PASSWORD, message, "min", MIN_LENGTH);
    }
}
