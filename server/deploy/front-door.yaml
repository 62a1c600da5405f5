apiVersion: apps/v1
kind: Deployment
metadata:
  name: ledgehop-door
spec:
  replicas: 2
  selector:
    matchLabels: { app: ledgehop-door }
  template:
    metadata:
      labels: { app: ledgehop-door }
    spec:
      automountServiceAccountToken: false
      containers:
        - name: door
          image: ledgehop-server
          args:
            # This name has to be in the allocator's certificate.
            - --front-door=https://agones-allocator.agones-system.svc
            - --fleet=$(NAMESPACE)/ledgehop
            - --fleet-tls=/etc/allocator
            - --bind=0.0.0.0
            - --web=8080
            - --metrics=0.0.0.0:9400
            - --log-format=json
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: { fieldPath: metadata.namespace }
          livenessProbe:
            httpGet: { path: /health, port: 9400 }
          readinessProbe:
            tcpSocket: { port: 7400 }
          resources:
            requests: { cpu: 100m, memory: 64Mi }
            limits: { memory: 256Mi }
          securityContext:
            allowPrivilegeEscalation: false
            runAsNonRoot: true
          volumeMounts:
            - { name: allocator, mountPath: /etc/allocator, readOnly: true }
      volumes:
        - name: allocator
          secret: { secretName: ledgehop-allocator }
---
apiVersion: v1
kind: Service
metadata:
  name: ledgehop-door
spec:
  type: LoadBalancer
  # The limits on guessing codes need each client's own address.
  externalTrafficPolicy: Local
  selector: { app: ledgehop-door }
  ports:
    - { name: game, port: 7400 }
    - { name: web, port: 80, targetPort: 8080 }
