apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: ledgehop
spec:
  fleetName: ledgehop
  policy:
    type: Counter
    counter:
      key: rooms
      # Space for this many more rooms is kept ready.
      bufferSize: 100
      minCapacity: 200
      maxCapacity: 4000
