# Plays with Data::MessagePack's defaults. usage: perl client.pl PORT
# It prints the room's id as a double holds it, runs right until someone says "stop", and leaves.

use strict;
use warnings;
use utf8;
use Data::MessagePack;
use Encode qw(encode_utf8);
use ZMQ::FFI;
use ZMQ::FFI::Constants qw(ZMQ_REQ);

my $context = ZMQ::FFI->new;
my $packer  = Data::MessagePack->new;

sub connect_to {
    my ($port) = @_;
    my $socket = $context->socket(ZMQ_REQ);
    $socket->set_linger(0);
    $socket->connect("tcp://127.0.0.1:$port");
    return $socket;
}

sub ask {
    my ($socket, %request) = @_;
    $socket->send($packer->pack(\%request));
    my $reply = $packer->unpack($socket->recv);
    die "$reply->{message}\n" if $reply->{type} eq 'error';
    return $reply;
}

my $lobby = connect_to($ARGV[0]);
printf "room %.0f\n", ask($lobby, type => 'info')->{room};
my $welcome = ask(
    $lobby,
    type     => 'join',
    protocol => '1',
    name     => encode_utf8('Zoë'),
    spectate => @ARGV > 1,
    layout   => { buttons => ['right'], axes => [] },
);
my $seat  = connect_to($welcome->{port});
my @token = (token => $welcome->{token});
ask($seat, @token, type => 'chat', to => undef, text => "I am $welcome->{client}");

# Now that the id has been printed, it is packed as a string.
ask($seat, @token, type => 'chat', to => $welcome->{client}, text => 'a note to myself');

my @events;
until (grep { ($_->{text} // '') eq 'stop' } @events) {
    my $state = ask($seat, @token, type => 'input', buttons => ['right'], pointer => ['1.5', 2]);
    @events = @{ $state->{events} };
}
ask($seat, @token, type => 'leave');
