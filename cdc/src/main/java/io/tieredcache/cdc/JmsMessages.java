package io.tieredcache.cdc;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.util.Arrays;

/** {@link ChangeEvents} for a JMS listener. It is a class of its own, so that the rest runs on a server without JMS. */
public final class JmsMessages {
    private JmsMessages() {}

    /**
     * Applies a text or bytes message. One without a body is a tombstone, and other bodies are refused unread.
     *
     * @throws NotAppliedException if the message must be delivered again; let it leave {@code onMessage}
     */
    public static Receipt apply(ChangeEvents events, Message message) {
        try {
            if (message instanceof TextMessage text) {
                return events.apply(text.getText());
            }
            if (message instanceof BytesMessage bytes) {
                bytes.reset();
                byte[] body = new byte[(int) Math.min(bytes.getBodyLength(), events.maxBytes() + 1L)];
                return events.apply(Arrays.copyOf(body, Math.max(0, bytes.readBytes(body))));
            }
        } catch (JMSException e) {
            throw new NotAppliedException("The message's body can't be read for now", e);
        }
        return message instanceof ObjectMessage || message instanceof MapMessage || message instanceof StreamMessage
                ? events.refuse("it is neither a TextMessage nor a BytesMessage")
                : events.apply("");
    }
}
