// Plays through JeroMQ, whose 0.3 speaks ZMTP 2.0. usage: java Client.java PORT
// It prints the room's id as a double holds it, runs right until someone says "stop", and leaves.

import static org.msgpack.value.ValueFactory.newArray;
import static org.msgpack.value.ValueFactory.newInteger;
import static org.msgpack.value.ValueFactory.newMap;
import static org.msgpack.value.ValueFactory.newString;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.msgpack.core.MessagePack;
import org.msgpack.value.Value;
import org.zeromq.ZMQ;

public class Client {
    static final ZMQ.Context CONTEXT = ZMQ.context(1);

    static ZMQ.Socket connect(String port) {
        var socket = CONTEXT.socket(ZMQ.REQ);
        socket.setLinger(0);
        socket.setIdentity("java".getBytes());
        socket.connect("tcp://127.0.0.1:" + port);
        return socket;
    }

    static Value field(Value map, String key) {
        return map.asMapValue().map().get(newString(key));
    }

    static Value ask(ZMQ.Socket socket, String type, Map<String, Value> fields) throws IOException {
        var request = new HashMap<Value, Value>();
        request.put(newString("type"), newString(type));
        fields.forEach((key, value) -> request.put(newString(key), value));
        var packer = MessagePack.newDefaultBufferPacker();
        packer.packValue(newMap(request));
        socket.send(packer.toByteArray());
        Value reply = MessagePack.newDefaultUnpacker(socket.recv()).unpackValue();
        if (field(reply, "type").equals(newString("error"))) {
            throw new IOException(field(reply, "message").toString());
        }
        return reply;
    }

    static boolean saysStop(Value state) {
        var events = field(state, "events").asArrayValue().list();
        return events.stream().anyMatch(event -> newString("stop").equals(field(event, "text")));
    }

    public static void main(String[] arguments) throws IOException {
        var lobby = connect(arguments[0]);
        var room = field(ask(lobby, "info", Map.of()), "room");
        System.out.println("room " + (long) room.asNumberValue().toDouble());
        var welcome =
                ask(lobby, "join", Map.of("protocol", newInteger(1), "name", newString("Zo\u00eb")));
        var seat = connect(field(welcome, "port").toString());
        var token = field(welcome, "token");
        // This reply needs a long frame.
        ask(seat, "level", Map.of("token", token));
        var greeting = newString("I am " + field(welcome, "client"));
        ask(seat, "chat", Map.of("token", token, "text", greeting));

        var input = Map.of("token", token, "buttons", newArray(newString("right")));
        Value state;
        do {
            state = ask(seat, "input", input);
        } while (!saysStop(state));
        ask(seat, "leave", Map.of("token", token));
        lobby.close();
        seat.close();
        CONTEXT.term();
    }
}
