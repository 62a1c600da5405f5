apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: ledgehop
spec:
  replicas: 1
  scheduling: Packed
  # After an update, each old server that still has rooms gets this label, and drains.
  allocationOverflow:
    labels:
      ledgehop-drain: "true"
  template:
    spec:
      ports:
        - name: game
          containerPort: 7400
          protocol: TCPUDP
        - name: web
          containerPort: 8080
          protocol: TCPUDP
      health:
        periodSeconds: 5
        failureThreshold: 3
      eviction:
        safe: Always
      counters:
        # The capacity is --rooms, for the autoscaler to reckon with before a server has reported.
        rooms: { count: 0, capacity: 200 }
        seats: { count: 0, capacity: 0 }
      lists:
        codes: { capacity: 1000 }
      template:
        spec:
          # This is longer than --drain-seconds, so that the goodbyes are said.
          terminationGracePeriodSeconds: 600
          containers:
            - name: server
              image: ledgehop-server
              args:
                - --agones
                - --rooms=200
                - --drain-seconds=580
                - --bind=0.0.0.0
                - --web=8080
                # Both name the front door, where invites lead and pages come from.
                - --web-link=http://play.example/
                - --web-origin=http://play.example
                - --metrics=0.0.0.0:9400
                - --log-format=json
              resources:
                requests: { cpu: "1", memory: 256Mi }
                limits: { memory: 512Mi }
              securityContext:
                allowPrivilegeEscalation: false
                runAsNonRoot: true
